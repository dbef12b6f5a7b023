// How samples enter `@xr`, and the messages that they cause. xr_polling.cpp answers questions.

#include "state.hpp"
#include "vendor_bindings.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>

#include <fmt/core.h>

namespace troupe {
namespace {

using ext::XrInterest;

XrInterest interest_in(Hand hand) {
    return hand == Hand::left ? XrInterest::left : XrInterest::right;
}

xr::Moment now_in(const World& world) {
    return {world.steps(), static_cast<float>(1 / world.steps_per_second())};
}

bool is_tracked(const xr::HandSample& hand) {
    return hand.grip.tracked() || hand.aim.tracked();
}

void announce_tracking(const xr::Audience& audience, const xr::Sample& before,
                       const xr::Sample& now) {
    if (now.viewer.tracked() != before.viewer.tracked()) {
        audience.tell(XrInterest::head, XrTracking{.tracked = now.viewer.tracked()});
    }
    for (const Hand hand : xr::both_hands) {
        if (is_tracked(now.hand(hand)) != is_tracked(before.hand(hand))) {
            audience.tell(interest_in(hand), XrTracking{hand, is_tracked(now.hand(hand))});
        }
    }
}

void announce_session(World& world, const xr::Sample& before, const xr::Sample& now) {
    if ((now.status == XrStatus::focused) != (before.status == XrStatus::focused)) {
        world.broadcast(XrFocus{now.status == XrStatus::focused});
    }
    if (now.backend != before.backend || now.status != before.status) {
        world.broadcast(XrSessionChanged{now.backend, now.status});
    }
    if (now.backend == before.backend && now.recentered > before.recentered) {
        world.broadcast(XrRecentered{});
    }
}

}  // namespace

Xr::Xr() : parts_{std::make_unique<Parts>()} {}
Xr::~Xr() = default;

void Xr::describe(SubsystemType<Xr>& type) {
    type.name("xr")
        .doc("The head, the hands and their controls, from a headset or the simulator.")
        .property("mode", &Xr::mode, {.doc = "Whether the device shows the world, or only tracks"})
        .property("viewer", &Xr::viewer, {.doc = "The kind of device that is preferred"})
        .property("blend", &Xr::blend, {.doc = "`vr` is a preference, `ar` a demand"})
        .property("generic_controllers", &Xr::generic_controllers,
                  {.doc = "While false, controllers report through vendor bindings alone"})
        .property("tracking_reference", &Xr::wanted_reference, &Xr::want_reference,
                  {.doc = "Where the origin is, or the nearest that the device has"})
        .property("vendor_bindings", &Xr::vendor_bindings, &Xr::set_vendor_bindings,
                  {.doc = "Controls beyond the generic controller's, or in their place"})
        .property("near_plane", &Xr::near_plane, {.doc = "The nearest that is seen", .min = 1e-4})
        .property("far_plane", &Xr::far_plane, {.doc = "The farthest that is seen", .min = 1})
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
    xr::drop_nonsense(parts_->state.sample);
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
        resample();  // What moved in the last step is at rest in this one.
    } else {
        parts_->audience.move_all();
    }
    for (const XrButton& lost : std::exchange(parts_->lost_buttons, {})) {
        if (!button(lost.hand, lost.button).value) {
            parts_->audience.tell(interest_in(lost.hand), lost);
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
    xr::drop_nonsense(sample);
    const bool focused = sample.status == XrStatus::focused;
    if (!focused) {
        sample.actions.clear();
    }
    xr::State& state = parts_->state;
    const xr::Sample before = std::exchange(state.sample, std::move(sample));

    parts_->audience.move_all();
    announce_tracking(parts_->audience, before, state.sample);
    for (const Hand hand : xr::both_hands) {
        std::vector<xr::ControlChange> changes;
        xr::HandControls& controls = state.hand(hand).controls;
        if (state.sample.backend != before.backend) {
            controls.cancel(hand, world().steps(), changes);
        }
        controls.take(hand, state.sample.hand(hand), focused, world().steps(), changes);
        for (const xr::ControlChange& change : changes) {
            std::visit([&](const auto& each) { parts_->audience.tell(interest_in(hand), each); },
                       change);
        }
    }
    announce_actions(before);
    announce_session(world(), before, state.sample);
}

void Xr::announce_actions(const xr::Sample& before) {
    xr::State& state = parts_->state;
    if (state.sample.actions == before.actions) {
        return;
    }
    if (std::exchange(state.toggled_in, world().steps()) != world().steps()) {
        state.toggled.clear();
    }
    constexpr std::array<std::optional<Hand>, 3> places{Hand::left, Hand::right, std::nullopt};
    for (const VendorBinding& binding : bindings_) {
        for (const std::optional<Hand> place : places) {
            const XrAction change{binding.name, xr::value_of(binding, state.sample.actions, place),
                                  place};
            if (change.value == xr::value_of(binding, before.actions, place)) {
                continue;
            }
            state.toggled.push_back({.name = binding.name, .hand = place});
            for (const Hand hand : xr::both_hands) {
                if (place.value_or(hand) == hand) {
                    parts_->audience.tell(interest_in(hand), change);
                }
            }
        }
    }
}

}  // namespace troupe
