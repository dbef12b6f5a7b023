#include "navigation/yard.hpp"

#include <troupe/behaviours/navigation_link.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::test {
namespace {

constexpr glm::vec3 west{-5, 0, 0};
constexpr glm::vec3 east{5, 0, 0};

TEST_CASE("a way over open ground is straight, across tiles, and lies on the floor") {
    Yard yard{yard_floor};
    const navigation::Path path = yard.way({-9, 1.7F, -7}, {9, 0, 8});
    CHECK(path.complete);
    REQUIRE(path.points.size() == 2);
    CHECK(near(path.points[0], {-9, 0, -7}));
    CHECK(near(path.points[1], {9, 0, 8}));
    CHECK(path.length == doctest::Approx(std::hypot(18, 15)));
    CHECK(yard.way(west, {50, 0, 0}).points.empty());
    CHECK_THROWS_AS(yard.way(west, glm::vec3{NAN}), Error);
}

TEST_CASE("a way leads through a gap, if the gap is wide enough for the radius") {
    Yard yard{yard_floor + wall_with_gap};
    const navigation::Path path = yard.way(west, east);
    CHECK(path.complete);
    CHECK(path.length == doctest::Approx(2 * std::hypot(5, 4.8)).epsilon(0.03));
    const navigation::Path wide = yard.way(west, east, 0.6F);
    CHECK_FALSE(wide.complete);
    CHECK(wide.points.back().x < 0);
}

TEST_CASE("every kind of shape is an obstacle, but not a trigger, a loose body or another layer") {
    const auto detour = [](const std::string& behaviours) {
        Yard yard{yard_floor + R"({"position": [0, 1, 0], "scale": 3, "behaviours": [)" +
                      behaviours + "]}",
                  R"("layers": ["default"])"};
        return yard.way(west, east).length - 10;
    };
    for (const std::string kind : {"box", "sphere", "capsule", "cylinder", "hull", "mesh"}) {
        INFO(kind);
        CHECK(detour(R"("Visual", {"type": "Shape", "kind": ")" + kind + "\"}") > 0.4F);
    }
    CHECK(detour(R"({"type": "Body", "kinematic": true})") > 0.4F);
    CHECK(detour(R"({"type": "Shape", "trigger": true})") == doctest::Approx(0));
    CHECK(detour(R"({"type": "Shape", "layer": "ghost"})") == doctest::Approx(0));
    CHECK(detour(R"("Body")") == doctest::Approx(0));
    CHECK(detour(R"("Shape", "Navigator")") == doctest::Approx(0));
}

TEST_CASE("ground needs headroom, and a low enough step or slope") {
    const auto reaches = [](const std::string& actors, glm::vec3 to) {
        return Yard{yard_floor + actors}.way(west, to).complete;
    };
    CHECK(reaches(block("a", {0, 0, -10}, {10, 0.3F, 10}), {5, 0.3F, 0}));
    CHECK_FALSE(reaches(block("a", {0, 0, -10}, {10, 0.4F, 10}), {5, 0.4F, 0}));
    CHECK(reaches(block("a", {-1, 1.9F, -10}, {1, 3, 10}), east));
    CHECK_FALSE(reaches(block("a", {-1, 1.6F, -10}, {1, 3, 10}), east));
    for (const float degrees : {20.0F, 44.0F, 50.0F}) {
        const glm::vec3 up =
            4.0F * glm::vec3{std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)), 0};
        INFO(degrees);
        CHECK(reaches(block("a", {-6, -0.01F, -2}, {6, 0.01F, 2},
                            fmt::format(R"("rotation": [0, 0, {}],)", degrees)),
                      up) == (degrees < 45));
    }
}

TEST_CASE("the mesh follows a door that is moved, disabled or destroyed") {
    Yard yard{yard_floor + wall_with_gap + door()};
    const Actor shut = yard.at("/door");
    CHECK_FALSE(yard.way(west, east).complete);
    shut.set("position.y", 4);
    CHECK(yard.way(west, east).complete);
    shut.set("position.y", 1);
    CHECK_FALSE(yard.way(west, east).complete);
    const std::size_t built = yard.world.subsystem<Navigation>().tiles_built();
    shut.set("Shape.enabled", false);
    CHECK(yard.way(west, east).complete);
    shut.set("Shape.enabled", true);
    CHECK_FALSE(yard.way(west, east).complete);
    shut.destroy();
    CHECK(yard.way(west, east).complete);
    CHECK(yard.world.subsystem<Navigation>().tiles_built() <= built + 2);
}

TEST_CASE("a kinematic body counts only while it rests, so moving it builds no tiles") {
    Yard yard{yard_floor + wall_with_gap + door(R"({"type": "Body", "kinematic": true},)")};
    yard.steps(2);
    CHECK_FALSE(yard.way(west, east).complete);
    std::size_t built = 0;
    for (int step = 1; step < 20; ++step) {
        yard.at("/door").set("position.x", 0.01 * step);
        yard.steps(1);
        CHECK(yard.way(west, east).complete);
        built = step == 1 ? yard.world.subsystem<Navigation>().tiles_built() : built;
    }
    CHECK(yard.world.subsystem<Navigation>().tiles_built() == built);
    yard.steps(2);
    CHECK_FALSE(yard.way(west, east).complete);
}

TEST_CASE("the tiles of a flat floor are built once, and one too wide is used in its middle") {
    Yard yard{block("floor", {-5000, -1, -5000}, {5000, 0, 5000})};
    CHECK(yard.way({-400, 0, -450}, {480, 0, 300}).complete);
    CHECK(yard.world.subsystem<Navigation>().tiles_built() < 20);
    CHECK_SAYS(yard.log, "/floor is too wide for navigation, which uses only its middle 1008 m");
}

TEST_CASE("ground far from the origin works as well") {
    const glm::vec3 far{20000, 500, -30000};
    Yard yard{block("floor", far + glm::vec3{-10, -1, -10}, far + glm::vec3{10, 0, 10}) +
              block("wall", far + glm::vec3{-1, 0, -10}, far + glm::vec3{1, 3, 5}) +
              agent("a", far + west)};
    yard.walk("/a", far + east);
    CHECK(is_within(0.02F, yard.position("/a"), far + east));
}

TEST_CASE("a link joins ground at any distance, one way or both, while it is enabled") {
    Yard yard{
        yard_floor + block("island", {90, 4, -5}, {100, 5, 5}) +
        R"({"name": "link", "position": [10, 0.5, 0], "behaviours": [{"type": "NavigationLink", "to": [81, 5, 0]}]})"};
    const glm::vec3 there{95, 5, 0};
    CHECK(yard.way(west, there).complete);
    CHECK(yard.way(west, there).length == doctest::Approx(100).epsilon(0.01));
    CHECK(yard.way(there, west).complete);
    yard.at("/link").set("NavigationLink.both_ways", false);
    CHECK(yard.way(west, there).complete);
    CHECK_FALSE(yard.way(there, west).complete);
    yard.at("/link").set("NavigationLink.enabled", false);
    CHECK_FALSE(yard.way(west, there).complete);
}

TEST_CASE("the nearest point keeps its radius from a wall") {
    Yard yard{yard_floor + block("wall", {0, 0, -10}, {0.2F, 3, 10})};
    const Navigation& navigation = yard.world.subsystem<Navigation>();
    CHECK(is_within(0.13F, navigation.nearest_point({-0.05F, 1, 0}).value(), {-0.3F, 0, 0}));
    CHECK(is_within(0.13F, navigation.nearest_point({-0.05F, 1, 0}, 1).value(), {-1, 0, 0}));
    CHECK_FALSE(navigation.nearest_point({0, 30, 0}));
}

TEST_CASE("the overlay draws the mesh and the paths, and changes nothing") {
    const std::string actors = yard_floor + wall_with_gap + agent("a", west);
    Yard shown{actors, R"("overlay": true)"};
    Yard plain{actors};
    Visuals& visuals = shown.world.subsystem<Visuals>();
    const std::size_t mesh_lines = visuals.draw_list().lines.size();
    CHECK(mesh_lines > 40);
    for (Yard* yard : {&shown, &plain}) {
        yard->at("/a").send(GoTo{east});
        yard->steps(10);
    }
    CHECK(visuals.draw_list().lines.size() ==
          mesh_lines + shown.at("/a").get<Navigator>()->course().path.size());
    CHECK(plain.world.subsystem<Visuals>().draw_list().lines.empty());
    shown.at("@navigation").set("navigation.overlay", false);
    CHECK(shown.world.hash() == plain.world.hash());
}

}  // namespace
}  // namespace troupe::test
