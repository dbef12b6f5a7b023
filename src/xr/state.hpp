#pragma once

#include "follower_list.hpp"
#include "hand_controls.hpp"
#include "simulator.hpp"

namespace troupe::xr {

struct HandState {
    HandControls controls{};
    /// In seconds of world time.
    double vibrates_until = 0;

    static void describe(StructType<HandState>& type);
};

/// All that `@xr` saves.
struct State {
    Simulator simulator{};
    Sample sample = simulator.sample(true, {});
    HandState left{};
    HandState right{};
    /// The names and hands of the vendor bindings that changed in step `toggled_in`.
    std::vector<ActionSample> toggled{};
    std::uint64_t toggled_in = 0;

    [[nodiscard]] HandState& hand(Hand which) { return which == Hand::left ? left : right; }
    [[nodiscard]] const HandState& hand(Hand which) const {
        return which == Hand::left ? left : right;
    }

    static void describe(StructType<State>& type);
};

}  // namespace troupe::xr

struct troupe::Xr::Parts {
    xr::State state;
    xr::FollowerList followers;
    /// Cancelled releases to send after loading a save, for the buttons that were down before the
    /// load and are up in the save.
    std::vector<XrButton> lost_buttons;

    // Data exchanged with a runtime outside the steps. These members are not saved.
    std::optional<xr::Sample> newest;
    std::vector<std::pair<Hand, Vibrate>> vibrations;
};
