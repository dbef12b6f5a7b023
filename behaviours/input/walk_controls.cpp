#include <troupe/behaviours/walk_controls.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/core/world.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// Where it faces, on the level. Looking straight down, that is towards the top of its view.
glm::vec3 heading(glm::quat rotation) {
    glm::vec3 ahead = rotation * glm::vec3{0, 0, -1};
    if (std::hypot(ahead.x, ahead.z) < 1e-3F) {
        ahead = rotation * glm::vec3{0, -ahead.y, 0};
    }
    return glm::normalize(glm::vec3{ahead.x, 0, ahead.z});
}

}  // namespace

void WalkControls::describe(BehaviourType<WalkControls>& type) {
    type.name("WalkControls")
        .doc(
            "Walks its actor with the input actions forward, back, left, right, turn_left and "
            "turn_right.")
        .needs<Hierarchy>()
        .needs<Input>()
        .property("speed", &WalkControls::speed, {.doc = "In metres per second", .min = 0})
        .property("degrees_per_second", &WalkControls::degrees_per_second,
                  {.doc = "How fast it turns", .min = 0})
        .property("range", &WalkControls::range,
                  {.doc = "The maximum horizontal distance from the parent's origin, in metres",
                   .min = 0});
}

void WalkControls::start() {
    world().subsystem<Input>().expect_any(
        "WalkControls", {"forward", "back", "left", "right", "turn_left", "turn_right"});
}

void WalkControls::update(float dt) {
    const Input& input = world().subsystem<Input>();
    auto& hierarchy = *actor().get<Hierarchy>();

    const float turn = input.value("turn_left") - input.value("turn_right");
    const float yaw = turn * glm::radians(degrees_per_second) * dt;
    const glm::quat rotation = glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * hierarchy.rotation();

    const glm::vec3 ahead = heading(rotation);
    const glm::vec3 aside{-ahead.z, 0, ahead.x};
    const glm::vec3 wish = ahead * (input.value("forward") - input.value("back")) +
                           aside * (input.value("right") - input.value("left"));
    glm::vec3 position =
        hierarchy.position() + wish / std::max(glm::length(wish), 1.0F) * speed * dt;

    if (const float distance = std::hypot(position.x, position.z); range && distance > *range) {
        position *= glm::vec3{*range / distance, 1, *range / distance};
    }
    if (turn != 0 || position != hierarchy.position()) {
        hierarchy.set_pose(position, rotation);
    }
}

}  // namespace troupe
