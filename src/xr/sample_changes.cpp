#include "sample_changes.hpp"

#include "vendor_bindings.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/input_filter.hpp>

namespace troupe::xr {

namespace {

using ext::XrInterest;

bool is_tracked(const HandSample& hand) {
    return hand.grip.tracked() || hand.aim.tracked();
}

void announce_tracking(const FollowerList& followers, const Sample& before, const Sample& now) {
    if (now.viewer.tracked() != before.viewer.tracked()) {
        followers.notify(XrInterest::head, XrTracking{.tracked = now.viewer.tracked()});
    }
    for (const Hand hand : both_hands) {
        if (is_tracked(now.hand(hand)) != is_tracked(before.hand(hand))) {
            followers.notify(interest_in(hand), XrTracking{hand, is_tracked(now.hand(hand))});
        }
    }
}

void announce_session(World& world, const Sample& before, const Sample& now) {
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

template <class Change>
bool is_taken(World& world, const Change& change) {
    if constexpr (std::is_same_v<Change, XrTouch>) {
        return false;
    } else {
        auto* filter = ext::InputFilter::of(world);
        return filter != nullptr && filter->takes(change);
    }
}

void announce_controls(const FollowerList& followers, const Sample& before, State& state,
                       World& world) {
    const std::uint64_t step = world.steps();
    const bool focused = state.sample.status == XrStatus::focused;
    for (const Hand hand : both_hands) {
        std::vector<ControlChange> changes;
        HandControls& controls = state.hand(hand).controls;
        if (state.sample.backend != before.backend) {
            controls.cancel(hand, step, changes);
        }
        controls.take(hand, state.sample.hand(hand), focused, step, changes);
        for (const ControlChange& change : changes) {
            const auto announce = [&](const auto& each) {
                if (!is_taken(world, each)) {
                    followers.notify(interest_in(hand), each);
                }
            };
            std::visit(announce, change);
        }
    }
}

void announce_actions(const FollowerList& followers, const std::vector<VendorBinding>& bindings,
                      const Sample& before, State& state, std::uint64_t step) {
    if (state.sample.actions == before.actions) {
        return;
    }
    if (std::exchange(state.toggled_in, step) != step) {
        state.toggled.clear();
    }
    constexpr std::array<std::optional<Hand>, 3> places{Hand::left, Hand::right, std::nullopt};
    for (const VendorBinding& binding : bindings) {
        for (const std::optional<Hand> place : places) {
            const XrAction change{binding.name, value_of(binding, state.sample.actions, place),
                                  place};
            if (change.value == value_of(binding, before.actions, place)) {
                continue;
            }
            state.toggled.push_back({.name = binding.name, .hand = place});
            for (const Hand hand : both_hands) {
                if (place.value_or(hand) == hand) {
                    followers.notify(interest_in(hand), change);
                }
            }
        }
    }
}

}  // namespace

void apply_sample(Sample sample, State& state, const std::vector<VendorBinding>& bindings,
                  FollowerList& followers, World& world) {
    sanitize(sample);
    if (sample.status != XrStatus::focused) {
        sample.actions.clear();
    }
    const Sample before = std::exchange(state.sample, std::move(sample));

    followers.move_all();
    announce_tracking(followers, before, state.sample);
    announce_controls(followers, before, state, world);
    announce_actions(followers, bindings, before, state, world.steps());
    announce_session(world, before, state.sample);
}

}  // namespace troupe::xr
