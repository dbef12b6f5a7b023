#include "simulator.hpp"

#include "simulated_joints.hpp"

#include <troupe/core/error.hpp>

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe::xr {
namespace {

constexpr const char* simulated_profile = "/interaction_profiles/oculus/touch_controller";

template <class T>
void update(T& value, const std::optional<T>& change) {
    value = change.value_or(value);
}

/// Returns the shortest rotation from `from` to `to`, as its axis scaled by its angle.
glm::vec3 turn_between(glm::quat from, glm::quat to) {
    glm::dquat turn = glm::dquat{to} * glm::conjugate(glm::dquat{from});
    turn = turn.w < 0 ? -turn : turn;
    const glm::dvec3 axis{turn.x, turn.y, turn.z};
    const double sine = glm::length(axis);
    return sine > 0 ? axis * (2 * std::atan2(sine, turn.w) / sine) : glm::dvec3{0};
}

}  // namespace

void SimulatedPose::change(const SimulateHead& change, StepTime now) {
    if (!is_finite(change.position.value_or(position)) ||
        !is_rotation(change.rotation.value_or(rotation))) {
        throw Error{"a simulated pose must be finite, and its rotation not all zeros"};
    }
    const bool was_tracked = tracked;
    update(tracked, change.tracked);
    if (!change.position && !change.rotation) {
        return;
    }
    if (std::exchange(moved_in, now.step) != now.step) {
        from_position = position;
        from_rotation = rotation;
    }
    update(position, change.position);
    rotation = change.rotation ? glm::normalize(*change.rotation) : rotation;
    if (!was_tracked) {
        // The movement was not tracked, so it produces no velocity.
        from_position = position;
        from_rotation = rotation;
    }
    linear_velocity.reset();
    angular_velocity.reset();
}

XrMotion SimulatedPose::motion(StepTime now) const {
    if (!tracked) {
        return {};
    }
    const bool moves = moved_in == now.step;
    const glm::vec3 way = moves ? position - from_position : glm::vec3{0};
    const glm::vec3 turn = moves ? turn_between(from_rotation, rotation) : glm::vec3{0};
    return {position, rotation, linear_velocity.value_or(way / now.step_seconds),
            angular_velocity.value_or(turn / now.step_seconds)};
}

void SimulatedHand::change(const SimulateHand& change, StepTime now) {
    pose.change({change.position, change.rotation, change.tracked}, now);
    pose.linear_velocity = change.linear_velocity ? change.linear_velocity : pose.linear_velocity;
    pose.angular_velocity =
        change.angular_velocity ? change.angular_velocity : pose.angular_velocity;
    update(primary, change.primary);
    update(secondary, change.secondary);
    update(menu, change.menu);
    update(thumbstick_pressed, change.thumbstick_pressed);
    update(trigger, change.trigger);
    update(squeeze, change.squeeze);
    update(thumbstick, change.thumbstick);
    update(touched, change.touched);
    update(bare, change.bare);
    update(pinch, change.pinch);
}

HandSample SimulatedHand::sample(Hand hand, bool generic_controllers, StepTime now) const {
    HandSample sample;
    if (bare && pose.tracked) {
        sample.joints = simulated_joints(hand, pose.position, pose.rotation, pinch);
    }
    if (bare || generic_controllers) {
        sample.grip = sample.aim = pose.motion(now);
    }
    if (bare || !generic_controllers) {
        return sample;
    }
    sample.profile = simulated_profile;
    sample.trigger = trigger;
    sample.squeeze = squeeze;
    sample.thumbstick = thumbstick;
    sample.touched = touched;
    const auto add = [&sample](ControllerButton button, bool is_pressed, bool is_touched) {
        if (is_pressed) {
            sample.pressed.push_back(button);
        }
        if (is_touched) {
            sample.touched.push_back(button);
        }
    };
    add(ControllerButton::primary, primary, primary);
    add(ControllerButton::secondary, secondary, secondary);
    add(ControllerButton::menu, menu, false);
    add(ControllerButton::thumbstick, thumbstick_pressed,
        thumbstick_pressed || thumbstick != glm::vec2{0});
    add(ControllerButton::trigger, false, trigger > 0);
    return sample;
}

Sample Simulator::sample(bool generic_controllers, StepTime now) const {
    return {.backend = XrBackend::simulator,
            .status = focused ? XrStatus::focused : XrStatus::visible,
            .references = {TrackingReference::local, TrackingReference::gravity_aligned,
                           TrackingReference::stage},
            .viewer = head.motion(now),
            .left = left.sample(Hand::left, generic_controllers, now),
            .right = right.sample(Hand::right, generic_controllers, now),
            .actions = actions};
}

void SimulatedPose::describe(StructType<SimulatedPose>& type) {
    type.name("XrSimulatedPose")
        .field("position", &SimulatedPose::position)
        .field("rotation", &SimulatedPose::rotation)
        .field("tracked", &SimulatedPose::tracked)
        .field("from_position", &SimulatedPose::from_position)
        .field("from_rotation", &SimulatedPose::from_rotation)
        .field("moved_in", &SimulatedPose::moved_in)
        .field("linear_velocity", &SimulatedPose::linear_velocity)
        .field("angular_velocity", &SimulatedPose::angular_velocity);
}

void SimulatedHand::describe(StructType<SimulatedHand>& type) {
    type.name("XrSimulatedHand")
        .field("pose", &SimulatedHand::pose)
        .field("primary", &SimulatedHand::primary)
        .field("secondary", &SimulatedHand::secondary)
        .field("menu", &SimulatedHand::menu)
        .field("thumbstick_pressed", &SimulatedHand::thumbstick_pressed)
        .field("trigger", &SimulatedHand::trigger)
        .field("squeeze", &SimulatedHand::squeeze)
        .field("thumbstick", &SimulatedHand::thumbstick)
        .field("touched", &SimulatedHand::touched)
        .field("bare", &SimulatedHand::bare)
        .field("pinch", &SimulatedHand::pinch);
}

void Simulator::describe(StructType<Simulator>& type) {
    type.name("XrSimulator")
        .field("head", &Simulator::head)
        .field("left", &Simulator::left)
        .field("right", &Simulator::right)
        .field("focused", &Simulator::focused)
        .field("actions", &Simulator::actions);
}

}  // namespace troupe::xr
