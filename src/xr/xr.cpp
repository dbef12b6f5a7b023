// Lanes may call the const functions of `@xr` concurrently.

#include "profiles.hpp"
#include "sample_changes.hpp"
#include "state.hpp"
#include "vendor_bindings.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe {
namespace {

xr::StepTime now_in(const World& world) {
    return {world.steps(), static_cast<float>(1 / world.steps_per_second())};
}

}  // namespace

Xr::Xr() : parts_{std::make_unique<Parts>()} {}
Xr::~Xr() = default;

namespace {

std::vector<HandJointPose> joints_of(const Xr& xr, Hand hand) {
    const std::span<const HandJointPose> joints = xr.hand_joints(hand);
    return {joints.begin(), joints.end()};
}

}  // namespace

void Xr::describe(SubsystemType<Xr>& type) {
    type.name("xr")
        .doc("The head, the hands and their controls, from a headset or the simulator.")
        .property("mode", &Xr::mode, {.doc = "Whether the device shows the world, or only tracks"})
        .property("viewer", &Xr::viewer, {.doc = "The kind of device that is preferred"})
        .property(
            "blend", &Xr::blend,
            {.doc = "`vr` is only a preference; `ar` requires a device that can show the room"})
        .property("generic_controllers", &Xr::generic_controllers,
                  {.doc = "While false, controllers report through vendor bindings alone"})
        .property(
            "tracking_reference", &Xr::wanted_reference, &Xr::want_reference,
            {.doc = "Where the tracking origin is; a device that lacks it uses its closest match"})
        .property("vendor_bindings", &Xr::vendor_bindings, &Xr::set_vendor_bindings,
                  {.doc = "Device-specific controls that add to or replace the generic ones"})
        .property("near_plane", &Xr::near_plane,
                  {.doc = "The near clipping distance, in metres", .min = 1e-4})
        .property("far_plane", &Xr::far_plane,
                  {.doc = "The far clipping distance, in metres", .min = 1})
        .state("backend", &Xr::backend, &Xr::set_backend)
        .state("state", &Xr::state, &Xr::set_state)
        .handles<&Xr::take_sample>()
        .handles<&Xr::simulate_hand>()
        .handles<&Xr::simulate_head>()
        .handles<&Xr::simulate_focus>()
        .handles<&Xr::simulate_action>()
        .sends<XrButton, XrTouch, XrAxis, XrAction, XrTracking>()
        .sends<XrFocus, XrSessionChanged, XrRecentered>();
    ext::mark_device_state(type);
    ext::set_authority(type, meta::Authority::devices);
    ext::expose<&Xr::status>(type, "status()", "The session's state");
    ext::expose<&Xr::is_bare>(type, "is_bare(hand)", "Whether the hand holds no controller");
    ext::expose<&Xr::has_squeeze>(type, "has_squeeze(hand)",
                                  "Whether the controller has a squeeze");
    ext::expose<&Xr::predicted_display_time>(type, "predicted_display_time()",
                                             "When the frame will be shown, in seconds");
    ext::expose<&Xr::predicted_display_period>(type, "predicted_display_period()",
                                               "The seconds between frames");
    ext::expose<&Xr::viewer_motion>(type, "viewer_motion()", "The head's pose and velocities");
    ext::expose<&Xr::hand_motion>(type, "hand_motion(hand, pose?)",
                                  "A controller's pose and velocities");
    ext::expose<&Xr::hand_motion_at>(type, "hand_motion_at(hand, pose, time)",
                                     "The same, predicted for a time");
    ext::expose<&Xr::controller_profile>(type, "controller_profile(hand)",
                                         "The controller's OpenXR profile");
    ext::expose<&Xr::button>(type, "button(hand, button)", "Whether a button is pressed");
    ext::expose<&Xr::touch>(type, "touch(hand, button)", "Whether a button is touched");
    ext::expose<&Xr::axis>(type, "axis(hand, axis)", "An axis's value");
    ext::expose<&Xr::action>(type, "action(name, hand?)", "A vendor binding's value");
    ext::expose<&Xr::vibrate>(type, "vibrate(hand, vibration?)", "Starts a vibration");
    ext::expose<&Xr::vibrating>(type, "vibrating(hand)", "Whether a vibration is running");
    ext::expose<joints_of>(type, "hand_joints(hand)", "Empty unless the hand is tracked");
}

void Xr::set_vendor_bindings(std::vector<VendorBinding> bindings) {
    xr::check_bindings(bindings);
    bindings_ = std::move(bindings);
}

void Xr::want_reference(TrackingReference reference) {
    wanted_reference_ = reference;
}

void Xr::set_backend(XrBackend backend) {
    parts_->state.sample.backend = backend;
}

const xr::State& Xr::state() const {
    return parts_->state;
}

void Xr::set_state(const xr::State& state) {
    parts_->lost_buttons.clear();
    for (const Hand hand : xr::both_hands) {
        std::vector<xr::ControlChange> changes;
        parts_->state.hand(hand).controls.cancel(hand, 0, changes);
        for (const xr::ControlChange& change : changes) {
            if (const auto* lost = std::get_if<XrButton>(&change);
                lost != nullptr && !state.hand(hand).controls.button(lost->button, 0).value) {
                parts_->lost_buttons.push_back(*lost);
            }
        }
    }
    parts_->state = state;
    xr::sanitize(parts_->state.sample);
}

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

bool Xr::is_bare(Hand hand) const {
    const std::string& profile = state().sample.hand(hand).profile;
    return profile.empty() || profile == openxr::hand_profile;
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

void Xr::vibrate(Hand hand, const Vibrate& vibration) {
    if (!vibration.action.empty() &&
        xr::binding_named(bindings_, vibration.action).type != VendorBindingType::haptic) {
        throw Error{fmt::format(R"(the vendor binding "{}" is not haptic)", vibration.action)};
    }
    write([this, hand, vibration] {
        const bool buzzes = vibration.seconds > 0 && vibration.amplitude > 0;
        parts_->state.hand(hand).vibrates_until = buzzes ? world().time() + vibration.seconds : 0;
        if (parts_->newest && parts_->newest->status != XrStatus::ended) {
            parts_->vibrations.emplace_back(hand, vibration);
        }
    });
}

void Xr::phase(Phase phase, float /*dt*/) {
    if (phase != Phase::input) {
        return;
    }
    if (backend() == XrBackend::simulator) {
        resample();  // A pose that moved in the last step is at rest in this step.
    } else {
        parts_->followers.move_all();
    }
    for (const XrButton& lost : std::exchange(parts_->lost_buttons, {})) {
        if (!button(lost.hand, lost.button).value) {
            parts_->followers.notify(xr::interest_in(lost.hand), lost);
        }
    }
}

void Xr::take_sample(const xr::Sample& sample) {
    if (sample.backend != XrBackend::openxr) {
        parts_->newest.reset();
    }
    if (sample.backend == XrBackend::simulator) {
        resample();
    } else {
        adopt(sample);
    }
}

/// A handler that threw would disable `@xr`, so a faulty message is only logged.
template <class Change>
void Xr::simulate(const char* message, Change change) {
    if (backend() != XrBackend::simulator) {
        return;
    }
    try {
        change(parts_->state.simulator);
    } catch (const Error& error) {
        world().log(Severity::error, fmt::format("{}: {}", message, error.what()));
    }
    resample();
}

void Xr::simulate_hand(const SimulateHand& change) {
    simulate("SimulateHand", [&](xr::Simulator& simulator) {
        (change.hand == Hand::left ? simulator.left : simulator.right)
            .change(change, now_in(world()));
    });
}

void Xr::simulate_head(const SimulateHead& change) {
    simulate("SimulateHead",
             [&](xr::Simulator& simulator) { simulator.head.change(change, now_in(world())); });
}

void Xr::simulate_focus(const SimulateFocus& change) {
    simulate("SimulateFocus",
             [&](xr::Simulator& simulator) { simulator.focused = change.focused; });
}

void Xr::simulate_action(const SimulateAction& change) {
    simulate("SimulateAction", [&](xr::Simulator& simulator) {
        xr::ActionSample action =
            xr::action_from(xr::binding_named(bindings_, change.name), change.value, change.hand);
        std::erase_if(simulator.actions, [&](const xr::ActionSample& other) {
            return other.name == action.name && other.hand == action.hand;
        });
        simulator.actions.push_back(std::move(action));
    });
}

void Xr::resample() {
    adopt(parts_->state.simulator.sample(generic_controllers, now_in(world())));
}

void Xr::adopt(xr::Sample sample) {
    xr::apply_sample(std::move(sample), parts_->state, bindings_, parts_->followers, world());
}

}  // namespace troupe
