#include <troupe/behaviours/fly_controls.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/core/world.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// As much of a tilt as keeps it from going over the top. One that starts steeper can tilt back.
float allowed_tilt(glm::quat rotation, float tilt) {
    constexpr float steepest = glm::radians(89.0F);
    const glm::vec3 ahead = rotation * glm::vec3{0, 0, -1};
    const float pitch = std::atan2(ahead.y, std::hypot(ahead.x, ahead.z));
    return std::clamp(tilt, std::min(-steepest - pitch, 0.0F), std::max(steepest - pitch, 0.0F));
}

}  // namespace

void FlyControls::describe(BehaviourType<FlyControls>& type) {
    type.name("FlyControls")
        .doc(
            "Flies its actor with the input actions forward, back, left, right, up, down, "
            "turn_left, turn_right, look_up and look_down.")
        .needs<Hierarchy>()
        .needs<Input>()
        .property("speed", &FlyControls::speed, {.doc = "In metres per second", .min = 0})
        .property("degrees_per_second", &FlyControls::degrees_per_second,
                  {.doc = "How fast it turns and tilts", .min = 0});
}

void FlyControls::start() {
    world().subsystem<Input>().expect_any(
        "FlyControls", {"forward", "back", "left", "right", "up", "down", "turn_left", "turn_right",
                        "look_up", "look_down"});
}

void FlyControls::update(float dt) {
    const Input& input = world().subsystem<Input>();
    auto& hierarchy = *actor().get<Hierarchy>();

    const float angle = glm::radians(degrees_per_second) * dt;
    const float yaw = angle * (input.value("turn_left") - input.value("turn_right"));
    const float tilt = allowed_tilt(hierarchy.rotation(),
                                    angle * (input.value("look_up") - input.value("look_down")));
    const glm::vec3 wish{input.value("right") - input.value("left"),
                         input.value("up") - input.value("down"),
                         input.value("back") - input.value("forward")};
    if (yaw == 0 && tilt == 0 && wish == glm::vec3{0}) {
        return;
    }
    const glm::quat rotation = glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * hierarchy.rotation() *
                               glm::angleAxis(tilt, glm::vec3{1, 0, 0});
    const glm::vec3 velocity = rotation * wish / std::max(glm::length(wish), 1.0F) * speed;
    hierarchy.set_pose(hierarchy.position() + velocity * dt, rotation);
}

}  // namespace troupe
