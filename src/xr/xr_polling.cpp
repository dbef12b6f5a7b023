// What behaviours ask of `@xr`. Lanes call all of this side by side.

#include "profiles.hpp"
#include "state.hpp"
#include "vendor_bindings.hpp"

#include <troupe/core/world.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe {

TrackingReference Xr::tracking_reference() const {
    return backend() == XrBackend::openxr ? state().sample.reference : wanted_reference_;
}

bool Xr::set_tracking_reference(TrackingReference reference) {
    const std::vector<TrackingReference>& offered = state().sample.references;
    if (std::ranges::find(offered, reference) == offered.end()) {
        return false;
    }
    write([this, reference] {
        const bool changes = std::exchange(wanted_reference_, reference) != reference;
        if (changes && backend() == XrBackend::simulator) {
            world().broadcast(XrRecentered{});
        }
    });
    return true;
}

bool Xr::has_squeeze(Hand hand) const {
    const std::string& profile = state().sample.hand(hand).profile;
    const auto is_generic = [&](const openxr::Profile& known) {
        return known.name == profile && std::ranges::count(known.sources, openxr::Control::squeeze,
                                                           &openxr::Source::control) > 0;
    };
    const auto is_on_hand = [&](const VendorBindingPath& path) {
        return path.profile == profile && openxr::hand_in(path.path) == hand;
    };
    return (generic_controllers && std::ranges::any_of(openxr::generic_profiles(), is_generic)) ||
           std::ranges::any_of(bindings_, [&](const VendorBinding& binding) {
               return binding.name == "squeeze" && std::ranges::any_of(binding.paths, is_on_hand);
           });
}

XrBackend Xr::backend() const {
    return state().sample.backend;
}

XrStatus Xr::status() const {
    return state().sample.status;
}

double Xr::predicted_display_time() const {
    return backend() == XrBackend::simulator ? world().time() : state().sample.time;
}

double Xr::predicted_display_period() const {
    return backend() == XrBackend::simulator ? 1 / world().steps_per_second()
                                             : state().sample.period;
}

XrMotion Xr::viewer_motion() const {
    return state().sample.viewer;
}

XrMotion Xr::hand_motion(Hand hand, HandPose pose) const {
    const xr::HandSample& sample = state().sample.hand(hand);
    return pose == HandPose::grip ? sample.grip : sample.aim;
}

XrMotion Xr::hand_motion_at(Hand hand, HandPose pose, double time) const {
    XrMotion motion = hand_motion(hand, pose);
    const auto seconds = static_cast<float>(time - predicted_display_time());
    if (motion.position && motion.linear_velocity) {
        *motion.position += *motion.linear_velocity * seconds;
    }
    const glm::vec3 spin = motion.angular_velocity.value_or(glm::vec3{0});
    if (const float rate = glm::length(spin); motion.rotation && rate > 0) {
        motion.rotation = glm::angleAxis(rate * seconds, spin / rate) * *motion.rotation;
    }
    return motion;
}

std::span<const HandJointPose> Xr::hand_joints(Hand hand) const {
    return state().sample.hand(hand).joints;
}

std::string_view Xr::controller_profile(Hand hand) const {
    return state().sample.hand(hand).profile;
}

Polled<bool> Xr::button(Hand hand, ControllerButton button) const {
    return state().hand(hand).controls.button(button, world().steps());
}

Polled<bool> Xr::touch(Hand hand, ControllerButton button) const {
    return state().hand(hand).controls.touch(button, world().steps());
}

Polled<float> Xr::axis(Hand hand, ControllerAxis axis) const {
    return state().hand(hand).controls.axis(axis, world().steps());
}

Polled<Value> Xr::action(std::string_view name, std::optional<Hand> hand) const {
    const auto is_it = [&](const xr::ActionSample& each) {
        return each.name == name && each.hand == hand;
    };
    return {xr::value_of(xr::binding_named(bindings_, name), state().sample.actions, hand),
            state().toggled_in == world().steps() && std::ranges::any_of(state().toggled, is_it)};
}

bool Xr::vibrating(Hand hand) const {
    return world().time() < state().hand(hand).vibrates_until;
}

}  // namespace troupe
