#include "navigation/yard.hpp"

#include <algorithm>

namespace troupe::test {
namespace {

std::string crate(glm::vec3 place, int mass) {
    return block("thing", place - glm::vec3{0.4F, 0, 0.4F}, place + glm::vec3{0.4F, 0.8F, 0.4F}, "",
                 fmt::format(R"({{"type": "Body", "mass": {}}},)", mass));
}

std::string person(glm::vec3 place) {
    return fmt::format(
        R"({{"name": "thing", "position": [{}, 0, {}], "behaviours": ["Character"]}},)", place.x,
        place.z);
}

float closest_to(glm::vec3 place, const std::vector<glm::vec3>& track) {
    float closest = INFINITY;
    for (const glm::vec3 point : track) {
        closest = std::min(closest, std::hypot(point.x - place.x, point.z - place.z));
    }
    return closest;
}

TEST_CASE("a navigator goes round a crate or a character that is in its way") {
    const std::string scene = yard_floor + agent("a", {-5, 0, 0}, "", each_body());
    for (const float aside : {0.0F, 0.2F, -0.5F}) {
        for (const std::string& thing : {crate({0, 0, aside}, 50), person({0, 0, aside})}) {
            INFO(thing);
            Yard yard{scene + thing};
            CHECK(closest_to({0, 0, aside}, yard.walk("/a", {5, 0, 0}, 270)) > 0.58F);
        }
    }
}

TEST_CASE("a navigator passes a crate on the side that has room") {
    Yard yard{yard_floor + block("wall", {-10, 0, 0.45F}, {10, 2, 1}) + crate({0, 0, -0.1F}, 50) +
              agent("a", {-5, 0, 0}, "", each_body())};
    CHECK(closest_to({0, 0, -0.1F}, yard.walk("/a", {5, 0, 0}, 300)) > 0.65F);
}

TEST_CASE("a navigator arrives when it touches a loose target, or what stands on its point") {
    const std::string body = each_body();
    for (const std::string& thing : {crate({5, 0, 0}, 50), person({5, 0, 0})}) {
        INFO(thing);
        Yard yard{yard_floor + thing + agent("a", {-5, 0, 0}, R"("target": "/thing")", body) +
                  agent("b", {5, 0, 8}, "", body)};
        CHECK(yard.walk("/a").back().x == doctest::Approx(4.3).epsilon(0.02));
        const Probe<Arrived> again{yard.at("/a")};
        CHECK(yard.walk("/b", {5, 0, 0}).back().z == doctest::Approx(0.7).epsilon(0.05));
        CHECK(again.empty());
    }
}

TEST_CASE("a character pushes a light crate out of a gap, and says that a heavy one blocks it") {
    const std::string walker = agent("a", {-5, 0, 5}, "", R"("Character",)");
    Yard{yard_floor + wall_with_gap + walker + crate({0, 0, 5}, 5)}.walk("/a", {5, 0, 0});

    Yard yard{yard_floor + wall_with_gap + walker + crate({0, 0, 5}, 500)};
    const Probe<Unreachable> refused{yard.at("/a")};
    yard.at("/a").send(GoTo{{5, 0, 5}});
    yard.steps(600);
    REQUIRE(refused.size() == 1);
    CHECK(refused[0].reason == Unreachable::Reason::blocked);
    yard.at("/thing").destroy();
    yard.walk("/a");
}

TEST_CASE("a navigator waits for a wall that is moving, and never goes through it") {
    Yard yard{yard_floor + agent("a", {-5, 0, 0}, "", each_body()) +
              block("wall", {-0.15F, 0, -15}, {0.15F, 2, 15}, "",
                    R"({"type": "Body", "kinematic": true},
                       {"type": "Tween", "property": "position", "to": [0, 1, 0.5], "seconds": 10},)")};
    yard.steps(2);
    const Probe<Unreachable> refused{yard.at("/a")};
    yard.at("/a").send(GoTo{{5, 0, 0}});
    yard.steps(400);
    CHECK(yard.position("/a").x == doctest::Approx(-0.5).epsilon(0.03));
    REQUIRE(refused.size() == 1);
    CHECK(refused[0].reason == Unreachable::Reason::blocked);
}

TEST_CASE("a navigator is as wide as its character") {
    Yard yard{yard_floor + wall_with_gap +
              agent("a", {-5, 0, 0}, "", R"({"type": "Character", "radius": 0.6},)")};
    const Probe<Unreachable> refused{yard.at("/a")};
    yard.at("/a").send(GoTo{{5, 0, 0}});
    yard.steps(2);
    REQUIRE(refused.size() == 1);
    CHECK(refused[0].reason == Unreachable::Reason::no_way);
}

}  // namespace
}  // namespace troupe::test
