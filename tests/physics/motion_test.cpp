#include "lab.hpp"

namespace troupe::test {

using doctest::Approx;

TEST_CASE("a body falls as the textbook says, whatever its mass") {
    Lab lab{R"({"name": "a", "behaviours": ["Body"]},
               {"name": "b", "position": [5, 0, 0], "behaviours": [{"type": "Body", "mass": 900}]})"};
    lab.steps(120);
    CHECK(lab.body("/a").velocity().y == Approx(-9.81 * 2));
    // Each step moves by its final speed, which adds g t dt / 2: under 1% here.
    CHECK(lab.position("/a").y == Approx((-9.81 * 4 / 2) - (9.81 * 2 / 60 / 2)).epsilon(1e-4));
    CHECK(lab.position("/b").y == Approx(lab.position("/a").y));
}

TEST_CASE("a ball bounces to the square of its bounce, and with none it stays down") {
    for (const float bounce : {0.0F, 0.5F, 0.8F}) {
        Lab lab{floor_actor + R"({"name": "ball", "position": [0, 5.5, 0],
                                  "behaviours": [{"type": "Shape", "kind": "sphere"}, "Body"]})"};
        lab.at("/ball").set("Body.bounce", bounce);
        lab.steps(64);
        float highest = 0;
        for (int step = 0; step < 100; ++step) {
            lab.steps(1);
            highest = std::max(highest, lab.position("/ball").y - 0.5F);
        }
        CHECK(std::abs(highest - (5 * bounce * bounce)) < 0.15F);
    }
}

TEST_CASE("a bouncing ball comes to rest") {
    Lab lab{floor_actor + R"({"name": "ball", "position": [0, 2, 0], "behaviours": [
                                {"type": "Shape", "kind": "sphere"}, {"type": "Body", "bounce": 0.8}]})"};
    lab.steps(900);
    CHECK(lab.body("/ball").velocity() == glm::vec3{0});
}

TEST_CASE("a stack of boxes stays up, and falls asleep") {
    Lab lab{floor_actor};
    Actor top;
    for (int level = 0; level < 10; ++level) {
        top = lab.world.spawn<Body>({.position = glm::vec3{0, 0.5 + level, 0}});
    }
    lab.steps(1200);
    CHECK(within(0.05F, lab.position(top.path()), {0, 9.5F, 0}));
    CHECK(top.get<Body>()->velocity() == glm::vec3{0});
}

TEST_CASE("a wall of bricks and a block of crates stand as they were laid, and fall asleep") {
    Lab lab{floor_actor};
    std::vector<std::pair<Actor, glm::vec3>> laid;
    const auto lay = [&](glm::vec3 place, glm::vec3 size) {
        laid.emplace_back(lab.world.spawn<Body>({.position = place}), place);
        laid.back().first.set("scale", size);
    };
    for (int row = 0; row < 20; ++row) {
        for (int brick = 0; brick < 10 - (row % 2); ++brick) {
            lay({(brick * 0.2) + (row % 2 * 0.1), (row + 0.5) * 0.07, -3}, {0.2F, 0.07F, 0.1F});
        }
    }
    for (int crate = 0; crate < 125; ++crate) {
        lay((glm::vec3{crate % 5, crate / 25, crate / 5 % 5} + 0.5F) * 0.5F, glm::vec3{0.5F});
    }
    lab.steps(200);
    for (const auto& [actor, place] : laid) {
        REQUIRE(within(0.001F, lab.position(actor.path()), place));
        REQUIRE(actor.get<Body>()->velocity() == glm::vec3{0});
    }
}

TEST_CASE("a crushed body stays above the floor, and is not flung when the press lifts") {
    Lab lab{
        floor_actor +
        R"({"name": "press", "position": [0, 0.7, 0], "behaviours": [{"type": "Body", "kinematic": true}]},
        {"name": "nut", "position": [0, 0.05, 0], "scale": 0.1, "behaviours": ["Body"]})"};
    for (int step = 0; step < 180; ++step) {
        const double height = step < 120 ? std::max(0.7 - (step * 0.01), 0.58) : 3;
        lab.at("/press").set("position", glm::vec3{0, height, 0});
        lab.steps(1);
        REQUIRE(lab.position("/nut").y > 0.02F);
        REQUIRE(glm::length(lab.position("/nut")) < 1);
    }
    CHECK(std::abs(lab.position("/nut").y - 0.05F) < 0.001F);
}

TEST_CASE("a swinging bat strikes a small ball that lies between two of its poses") {
    Lab lab{
        R"({"name": "bat", "behaviours": [{"type": "Shape", "size": [1, 0.02, 0.02], "offset": [0.5, 0, 0]},
                                              {"type": "Body", "kinematic": true}]},
               {"name": "ball", "position": [0.5, 0, -0.7], "behaviours": [{"type": "Shape", "kind": "sphere", "size": 0.01}, "Body"]})"};
    lab.switch_gravity_off();
    for (int step = 0; step < 4; ++step) {
        lab.at("/bat").set("rotation",
                           glm::angleAxis(0.65F * static_cast<float>(step), glm::vec3{0, 1, 0}));
        lab.steps(1);
    }
    CHECK(glm::length(lab.body("/ball").velocity()) > 30);
}

TEST_CASE("a fast body that passes close by an edge is not touched") {
    Lab lab{
        R"({"behaviours": ["Shape"]}, {"name": "shot", "position": [-3.1, 0.553, 0], "behaviours": [
        {"type": "Shape", "kind": "sphere", "size": 0.1}, {"type": "Body", "velocity": [50, 0, 0]}]})"};
    lab.switch_gravity_off();
    lab.steps(10);
    CHECK(lab.body("/shot").velocity() == glm::vec3{50, 0, 0});
}

TEST_CASE("a tumbling body keeps its energy and the size of its momentum") {
    Lab lab{
        R"({"name": "it", "scale": [0.2, 0.5, 1], "behaviours": [{"type": "Body", "angular_velocity": [1, 8, 0.5]}]})"};
    const glm::vec3 inertia{1.25F, 1.04F, 0.29F};
    const glm::vec3 before{1, 8, 0.5F};
    lab.steps(600);
    const glm::vec3 now = glm::conjugate(lab.at("/it").get<Hierarchy>()->rotation()) *
                          lab.body("/it").angular_velocity();
    CHECK(glm::distance(now, before) > 0.5F);
    CHECK(glm::dot(now, inertia * now) ==
          Approx(glm::dot(before, inertia * before)).epsilon(0.001));
    CHECK(glm::length(inertia * now) == Approx(glm::length(inertia * before)).epsilon(0.001));
}

TEST_CASE("every kind of shape rests on the floor at its own height") {
    const auto resting_height = [](const std::string& shape) {
        Lab lab{floor_actor + R"({"name": "it", "position": [0, 1.2, 0], "behaviours": [
                                    "Visual", {"type": "Shape", )" +
                shape + R"(}, "Body"]})"};
        lab.steps(90);
        CHECK(lab.log.empty());
        return Approx(lab.position("/it").y).epsilon(0.005);
    };
    CHECK(resting_height(R"("size": [2, 0.4, 2])") == 0.2);
    CHECK(resting_height(R"("kind": "sphere", "size": 0.6)") == 0.3);
    CHECK(resting_height(R"("kind": "sphere", "size": [2, 0.6, 2])") == 0.3);
    CHECK(resting_height(R"("kind": "capsule")") == 1);
    CHECK(resting_height(R"("kind": "cylinder", "size": [2, 0.5, 2])") == 0.25);
    CHECK(resting_height(R"("kind": "mesh")") == 0.5);
    CHECK(resting_height(R"("offset": [0, 0.5, 0])") == 0);
    CHECK(resting_height(R"("kind": "hull",
        "points": [[-1, -0.2, -1], [1, -0.2, -1], [1, -0.2, 1], [-1, -0.2, 1], [0, 1, 0]])") ==
          0.2);
}

TEST_CASE("a static mesh is its triangles, and has no inside") {
    Lab lab{R"({"scale": 10, "behaviours": ["Visual", {"type": "Shape", "kind": "mesh"}]},
               {"name": "ball", "behaviours": [{"type": "Shape", "kind": "sphere"}, "Body"]})"};
    lab.steps(180);
    CHECK(within(0.02F, lab.position("/ball"), {0, -4.5F, 0}));
}

TEST_CASE("friction stops a sliding box where the textbook says, and damping slows a free one") {
    Lab lab{floor_actor + R"({"name": "box", "position": [0, 0.1, 0], "behaviours": [
          {"type": "Shape", "size": [1, 0.2, 1]},
          {"type": "Body", "friction": 0.125, "velocity": [5, 0, 0]}]},
        {"name": "far", "position": [0, 900, 0], "behaviours": [{"type": "Body", "damping": 0.5,
          "angular_damping": 0.75, "velocity": [8, 0, 0], "angular_velocity": [0, 4, 0]}]})"};
    lab.steps(60);
    CHECK(lab.body("/far").velocity().x == Approx(4).epsilon(1e-3));
    CHECK(lab.body("/far").angular_velocity().y == Approx(1).epsilon(1e-3));
    lab.steps(120);
    CHECK(lab.position("/box").x == Approx(25 / (2 * 0.25 * 9.81)).epsilon(0.03));
}

TEST_CASE("impulses and forces give the momentum that they say") {
    Lab lab{R"({"name": "box", "behaviours": [{"type": "Body", "mass": 6}]})"};
    lab.switch_gravity_off();
    lab.steps(200);
    SUBCASE("off the middle, waking it") {
        lab.at("/box").send(Impulse{.linear = {0, 0, -3}, .point = glm::vec3{0.5F, 0, 0}});
        lab.steps(1);
        CHECK(near(lab.body("/box").velocity(), {0, 0, -0.5F}));
        CHECK(near(lab.body("/box").angular_velocity(), {0, 1.5F, 0}));  // Its inertia is 1.
    }
    SUBCASE("for a time, and for a step") {
        lab.at("/box").send(Force{.linear = {12, 0, 0}, .seconds = 0.51F});
        lab.at("/box").send(Force{.angular = {0, 60, 0}});
        lab.steps(60);
        CHECK(near(lab.body("/box").velocity(), {1.02F, 0, 0}));
        CHECK(near(lab.body("/box").angular_velocity(), {0, 1, 0}));
    }
}

TEST_CASE("a thin wall stops a very fast body, whatever `continuous` says") {
    for (const bool continuous : {false, true}) {
        Lab lab{R"({"position": [7, 0, 0], "behaviours": [{"type": "Shape", "size": [0.02, 9, 9]}]},
                   {"name": "shot", "behaviours": [{"type": "Shape", "kind": "sphere", "size": 0.1},
                                                   {"type": "Body", "velocity": [300, 0, 0]}]})"};
        lab.at("/shot").set("Body.continuous", continuous);
        lab.steps(10);
        CHECK(lab.position("/shot").x == Approx(6.94).epsilon(1e-4));
    }
}

TEST_CASE("a kinematic body follows its actor, carries what lies on it, and is not pushed") {
    Lab lab{R"({"name": "lift", "behaviours": [{"type": "Body", "kinematic": true}]},
               {"name": "load", "position": [0, 1, 0], "behaviours": ["Body"]})"};
    lab.steps(200);
    for (int step = 1; step <= 120; ++step) {
        lab.at("/lift").set("position", glm::vec3{step / 120.0, 0, 0});
        lab.steps(1);
    }
    CHECK(near(lab.body("/lift").velocity(), {0.5F, 0, 0}));
    CHECK(lab.position("/lift") == glm::vec3{1, 0, 0});
    CHECK(within(0.05F, lab.position("/load"), {1, 1, 0}));
}

TEST_CASE("a sleeping body wakes when its floor goes, moves or is disabled, or gravity turns") {
    Lab lab{floor_actor + R"({"name": "box", "position": [0, 0.5, 0], "behaviours": ["Body"]})"};
    lab.steps(200);
    SUBCASE("goes") {
        lab.at("/floor").destroy();
    }
    SUBCASE("moves") {
        lab.at("/floor").set("position", glm::vec3{0, -50, 0});
    }
    SUBCASE("is disabled") {
        lab.at("/floor").set("Shape.enabled", false);
    }
    SUBCASE("gravity") {
        lab.world.subsystem<Physics>().gravity.y = 9.81F;
    }
    lab.steps(60);
    CHECK(std::abs(lab.position("/box").y) > 4);
}

TEST_CASE("a disabled body stays where it is, and falls when it is enabled") {
    Lab lab{R"({"name": "box", "behaviours": [{"type": "Body", "enabled": false}]})"};
    lab.steps(10);
    CHECK(lab.position("/box") == glm::vec3{0});
    lab.body("/box").enabled = true;
    lab.steps(60);
    CHECK(lab.position("/box").y < -4.9F);
}

}  // namespace troupe::test
