#pragma once

#include "openxr/actions.hpp"
#include "openxr/motion.hpp"
#include "sample.hpp"

namespace troupe::openxr {

/// Reads a session's input actions, and drives the controllers' haptics.
class Controllers {
public:
    Controllers(const Runtime& runtime, const Actions& actions, XrSession session);

    /// Fills in the hands and the vendor actions. Returns false if the session lacks input focus.
    bool read(LocateInfo locate_info, xr::Sample& sample);
    void vibrate(Hand hand, const Vibrate& vibration) const;

private:
    /// One action on one hand, or on a device that is not a hand.
    struct Channel {
        const Action* action;
        std::optional<Hand> hand;
        XrPath path;
        /// Set only for a pose action.
        Handle<XrSpace> space{};
    };
    struct ActiveProfile {
        XrPath path = XR_NULL_PATH;
        std::string profile{};
    };

    [[nodiscard]] Channel open(const Action& action, std::optional<Hand> hand, XrPath path) const;
    /// Returns nothing while the action is inactive.
    [[nodiscard]] std::optional<xr::ActionSample> state_of(const Channel& channel,
                                                           LocateInfo locate_info) const;
    void update_profile(Hand hand);
    [[nodiscard]] const Channel* haptic_channel(Hand hand, const std::string& name) const;

    const Runtime& runtime_;
    const Actions& actions_;
    XrSession session_;
    std::vector<XrActiveActionSet> sets_;
    /// The generic controller's channels come first.
    std::vector<Channel> channels_;
    std::array<ActiveProfile, 2> profiles_{};
};

}  // namespace troupe::openxr
