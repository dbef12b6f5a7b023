#pragma once

// What `@xr` tells actors, and what they ask of it.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>

#include <string>

namespace troupe {

enum class XrBackend : std::uint8_t { none, simulator, openxr };

enum class XrStatus : std::uint8_t {
    ended,    ///< XR is off, or the runtime has gone.
    idle,     ///< There is a session, but nothing is shown: the headset may be lying on a desk.
    visible,  ///< The world is shown, but the input goes elsewhere, as to a system menu.
    focused,
};

/// To the `XrController` actors of that hand. Each press has exactly one release.
struct TROUPE_API XrButton {
    Hand hand = Hand::right;
    ControllerButton button = ControllerButton::trigger;
    bool pressed = false;
    /// Focus or the controller was lost, so a thing done on release should not be done.
    bool cancelled = false;

    static void describe(MessageType<XrButton>& type);
};

/// To the `XrController` actors of that hand.
struct TROUPE_API XrTouch {
    Hand hand = Hand::right;
    ControllerButton button = ControllerButton::trigger;
    bool touched = false;

    static void describe(MessageType<XrTouch>& type);
};

/// To the `XrController` actors of that hand.
struct TROUPE_API XrAxis {
    Hand hand = Hand::right;
    ControllerAxis axis = ControllerAxis::trigger;
    float value = 0;

    static void describe(MessageType<XrAxis>& type);
};

/// A vendor binding changed. It goes to the `XrController` actors of the hand in its path, or to
/// them all for a path on no hand.
struct TROUPE_API XrAction {
    std::string name{};
    /// A bool, a float, a vector of two, or an `XrMotion`.
    Value value{};
    std::optional<Hand> hand{};

    static void describe(MessageType<XrAction>& type);
};

/// To the `XrController` actors of that hand, or with no hand to the `XrHead` actors.
struct TROUPE_API XrTracking {
    std::optional<Hand> hand{};
    bool tracked = false;

    static void describe(MessageType<XrTracking>& type);
};

/// Broadcast, after the cancelled releases that a loss brings.
struct TROUPE_API XrFocus {
    bool focused = false;

    static void describe(MessageType<XrFocus>& type);
};

/// Broadcast.
struct TROUPE_API XrSessionChanged {
    XrBackend backend = XrBackend::none;
    XrStatus status = XrStatus::ended;

    static void describe(MessageType<XrSessionChanged>& type);
};

/// Broadcast when the origin of the tracking space has moved, so that every pose jumps.
struct TROUPE_API XrRecentered {
    static void describe(MessageType<XrRecentered>& type);
};

/// Takes the place of the hand's last vibration. With 0 for `seconds` or `amplitude` it stops it.
struct TROUPE_API Vibrate {
    float seconds = 0.1F;
    /// In hertz; 0 leaves it to the device.
    float frequency = 0;
    float amplitude = 1;
    /// A haptic vendor binding, in place of the generic controller's motor.
    std::string action{};

    static void describe(MessageType<Vibrate>& type);
};

}  // namespace troupe
