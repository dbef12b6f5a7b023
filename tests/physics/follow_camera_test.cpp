#include "lab.hpp"

#include <troupe/behaviours/character.hpp>
#include <troupe/behaviours/follow_camera.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/core/random.hpp>

namespace troupe::test {
namespace {

struct Chase : Play {
    explicit Chase(const std::string& scenery = "")
        : Play{R"({"subsystems": {"input": {"actions": {
                     "turn_left": ["mouse_move_left", "pad_right_left"], "look_up": ["pad_right_up"]}}},
                   "actors": [)" +
                   floor_actor + scenery + R"(
                     {"name": "hero", "behaviours": ["Character"]},
                     {"name": "eye", "behaviours": [{"type": "FollowCamera", "target": "/hero", "distance": 5}]}]})",
               with_physics()} {
        steps(2);
    }

    [[nodiscard]] FollowCamera& camera() const { return *at("/eye").get<FollowCamera>(); }
    glm::vec3 offset() { return position("/eye") - position("/hero") - camera().offset; }
};

}  // namespace

TEST_CASE_FIXTURE(Chase,
                  "a follow camera looks at its target from its distance, and a stick orbits it") {
    camera().pitch = 0;
    at("/hero").send(Launch{{3, 4, 0}});
    steps(10);
    CHECK(within(0.001F, offset(), {0, 0, 5}));
    at("@input").send(InputAxis{.axis = PadAxis::pad_right_left});
    steps(45);
    CHECK(within(0.01F, offset(), {5, 0, 0}));
    CHECK(within(0.01F, at("/eye").get<Hierarchy>()->rotation() * glm::vec3{0, 0, -1}, {-1, 0, 0}));
    CHECK(log == "");
}

TEST_CASE_FIXTURE(Chase, "the mouse orbits a follow camera, and looking up stops it at the floor") {
    at("@input").send(InputPointer{.delta = {-250, 0}});
    steps(3);
    CHECK(camera().yaw == doctest::Approx(30));
    at("@input").send(InputAxis{.axis = PadAxis::pad_right_up});
    steps(90);
    CHECK(camera().pitch == 85);
    CHECK(std::abs(position("/eye").y - 0.2F) < 0.005F);
    camera().offset = glm::vec3{0};
    steps(1);
    CHECK(position("/eye").y > 0.19F);
}

TEST_CASE("a follow camera is never in a wall or behind one, and backs out when there is room") {
    Chase chase{R"({"name": "room", "position": [0, 0.95, 0], "scale": [3, 1.9, 3],
                    "behaviours": ["Visual", {"type": "Shape", "kind": "mesh"}]},)"};
    Random random{7};
    for (int step = 0; step < 600; ++step) {
        if (step % 20 == 0) {
            chase.at("/hero").send(Launch{{random.uniform(-9, 9), 1, random.uniform(-9, 9)}});
            chase.camera().offset.y = random.uniform(1, 3);
        }
        chase.camera().yaw += random.uniform(0, 20);
        chase.camera().pitch = random.uniform(-85, 85);
        chase.steps(1);
        const glm::vec3 room = glm::vec3{1.5F, 0.95F, 1.5F} -
                               glm::abs(chase.position("/eye") - glm::vec3{0, 0.95F, 0});
        REQUIRE(std::min({room.x, room.y, room.z}) > 0.19F);
    }
    chase.at("/room").destroy();
    chase.camera().pitch = -30;
    chase.steps(2);
    CHECK(glm::length(chase.offset()) < 4);
    chase.steps(60);
    CHECK(glm::length(chase.offset()) == doctest::Approx(5));
}

}  // namespace troupe::test
