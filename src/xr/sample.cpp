#include "sample.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::xr {
namespace {

float within(float value, float least, float most) {
    return std::isnan(value) ? 0 : std::clamp(value, least, most);
}

void sanitize(XrMotion& motion) {
    for (auto* vector : {&motion.position, &motion.linear_velocity, &motion.angular_velocity}) {
        if (!is_finite(vector->value_or(glm::vec3{0}))) {
            vector->reset();
        }
    }
    if (motion.rotation && !is_rotation(*motion.rotation)) {
        motion.rotation.reset();
    }
}

void sanitize(HandSample& hand) {
    sanitize(hand.grip);
    sanitize(hand.aim);
    hand.trigger = within(hand.trigger, 0, 1);
    hand.squeeze = within(hand.squeeze, 0, 1);
    hand.thumbstick = {within(hand.thumbstick.x, -1, 1), within(hand.thumbstick.y, -1, 1)};
    const auto is_sound = [](const HandJointPose& joint) {
        return is_finite(joint.position) && is_rotation(joint.rotation) &&
               std::isfinite(joint.radius);
    };
    if (hand.joints.size() != hand_joint_count || !std::ranges::all_of(hand.joints, is_sound)) {
        hand.joints.clear();
    }
}

}  // namespace

bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

bool is_rotation(glm::quat rotation) {
    return std::isnormal(glm::dot(rotation, rotation));
}

void sanitize(Sample& sample) {
    sanitize(sample.viewer);
    sanitize(sample.left);
    sanitize(sample.right);
    for (ActionSample& action : sample.actions) {
        sanitize(action.motion);
        if (!is_finite({action.value, 0})) {
            action.value = glm::vec2{0};
        }
    }
}

void HandSample::describe(StructType<HandSample>& type) {
    type.name("XrHandSample")
        .field("grip", &HandSample::grip)
        .field("aim", &HandSample::aim)
        .field("profile", &HandSample::profile)
        .field("pressed", &HandSample::pressed)
        .field("touched", &HandSample::touched)
        .field("trigger", &HandSample::trigger)
        .field("squeeze", &HandSample::squeeze)
        .field("thumbstick", &HandSample::thumbstick)
        .field("joints", &HandSample::joints);
}

void ActionSample::describe(StructType<ActionSample>& type) {
    type.name("XrActionSample")
        .field("name", &ActionSample::name)
        .field("hand", &ActionSample::hand)
        .field("value", &ActionSample::value)
        .field("motion", &ActionSample::motion);
}

void Sample::describe(MessageType<Sample>& type) {
    type.name("XrSample")
        .doc(
            "One frame of input from an XR back end. Recordings store a headset's input as these "
            "messages.")
        .field("backend", &Sample::backend)
        .field("status", &Sample::status)
        .field("time", &Sample::time)
        .field("period", &Sample::period)
        .field("reference", &Sample::reference)
        .field("references", &Sample::references)
        .field("recentered", &Sample::recentered)
        .field("viewer", &Sample::viewer)
        .field("left", &Sample::left)
        .field("right", &Sample::right)
        .field("actions", &Sample::actions);
}

}  // namespace troupe::xr
