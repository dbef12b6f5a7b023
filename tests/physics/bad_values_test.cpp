#include "lab.hpp"

#include <limits>

namespace troupe::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// A box to mistreat, and a witness that must not notice.
struct Ward : Lab {
    Ward()
        : Lab{floor_actor + R"({"name": "box", "position": [0, 0.5, 0], "behaviours": ["Body"]},
                 {"name": "witness", "position": [20, 3, 0], "behaviours": ["Body"]})"} {}

    bool is_sound() {
        steps(120);
        return within(0.01F, position("/witness"), {20, 0.5F, 0}) &&
               world.subsystem<Physics>().enabled;
    }
};

}  // namespace

TEST_CASE("a bad value in a file is a located error") {
    const auto fault = [](const std::string& behaviour, const char* text) {
        CHECK_THROWS_WITH(Lab{"{\"behaviours\":\n[" + behaviour + "]}"}, doctest::Contains(":2:"));
        CHECK_THROWS_WITH(Lab{"{\"behaviours\": [" + behaviour + "]}"}, doctest::Contains(text));
    };
    fault(R"({"type": "Shape", "size": [1, 0, 1]})", "must be more than 0");
    fault(R"({"type": "Shape", "size": -1})", "must be more than 0");
    fault(R"({"type": "Shape", "offset": [1e30, 0, 0]})", "within 100 km");
    fault(R"({"type": "Body", "mass": -1})", "a mass must be from");
    fault(R"({"type": "Body", "mass": 0})", "kinematic");
    fault(R"({"type": "Body", "bounce": 2})", "bounce");
}

TEST_CASE_FIXTURE(Ward, "a bad value in code is refused, and changes nothing") {
    CHECK_THROWS_AS(body("/box").set_velocity({nan, 0, 0}), Error);
    CHECK_THROWS_AS(body("/box").set_settings({.mass = nan}), Error);
    CHECK_THROWS_AS(at("/box").get<Shape>()->set_settings({.size = glm::vec3{nan}}), Error);
    CHECK_THROWS_WITH(at("/box").set("Shape.kind", "hull"), doctest::Contains("points"));
    at("/box").send(Impulse{.point = glm::vec3{nan}});
    CHECK(is_sound());
    CHECK_SAYS(log, "/box: Impulse is ignored");
    CHECK(within(0.01F, position("/box"), {0, 0.5F, 0}));
}

TEST_CASE_FIXTURE(Ward, "a body that is flung away leaves the simulation until it is put back") {
    const Probe<OutOfBounds> lost{at("/box")};
    SUBCASE("by a blow") {
        at("/box").send(Impulse{{3e38F, 3e38F, 0}, glm::vec3{0, 0, 9}});
        at("/box").send(Impulse{{0, 1e30F, 0}});
    }
    SUBCASE("by its speed") {
        body("/box").set_velocity({0, 1e30F, 0});
    }
    SUBCASE("by its position") {
        steps(1);
        at("/box").set("position", glm::vec3{1e30F});
    }
    SUBCASE("from the start") {
        at("/box").set("position", glm::vec3{1e30F});
    }
    steps(900);
    CHECK(is_sound());
    CHECK(lost.size() == 1);
    CHECK_SAYS(log, "/box is more than 100 km from the origin");
    CHECK(world.statistics().errors == 0);

    at("/box").set("position", glm::vec3{0, 1, 0});
    at("/box").set("rotation", glm::quat{1, 0, 0, 0});
    steps(120);
    CHECK(within(0.01F, position("/box"), {0, 0.5F, 0}));
}

TEST_CASE_FIXTURE(Ward, "a scale of nothing, a flat hull and a crushing mass are contained") {
    SUBCASE("its own scale") {
        at("/box").set("scale", 0);
    }
    SUBCASE("its parent's") {
        const Actor parent = world.spawn({.name = "p"});
        at("/box").set_parent(parent);
        steps(1);
        parent.set("scale", 0);
    }
    SUBCASE("a hull of one point") {
        at("/box").get<Shape>()->set_settings({.kind = ShapeKind::hull, .points = {{0, 0, 0}}});
    }
    SUBCASE("a mass") {
        at("/box").set("Body.mass", 1e-6F);
        world.spawn<Body>({.position = glm::vec3{0, 2, 0}}).set("Body.mass", 1e12F);
    }
    CHECK(is_sound());
    CHECK(world.statistics().errors == 0);
}

}  // namespace troupe::test
