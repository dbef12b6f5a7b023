#pragma once

// The messages that `@xr` sends to actors, and the requests that actors make of `@xr`.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/controls.hpp>

#include <string>

namespace troupe {

enum class XrBackend : std::uint8_t { none, simulator, openxr };

enum class XrStatus : std::uint8_t {
    ended,    ///< XR is off, or the runtime has gone.
    idle,     ///< There is a session, but nothing is shown: the headset may be lying on a desk.
    visible,  ///< The world is shown, but input goes elsewhere, such as to a system menu.
    focused,
};

/// Sent to the `XrController` actors of `hand`. Each press has exactly one release.
struct TROUPE_API XrButton {
    Hand hand = Hand::right;
    ControllerButton button = ControllerButton::trigger;
    bool pressed = false;
    /// The release was caused by losing focus or the controller, so skip any on-release action.
    bool cancelled = false;

    static void describe(MessageType<XrButton>& type);
};

/// Sent to the `XrController` actors of `hand`.
struct TROUPE_API XrTouch {
    Hand hand = Hand::right;
    ControllerButton button = ControllerButton::trigger;
    bool touched = false;

    static void describe(MessageType<XrTouch>& type);
};

/// Sent to the `XrController` actors of `hand`.
struct TROUPE_API XrAxis {
    Hand hand = Hand::right;
    ControllerAxis axis = ControllerAxis::trigger;
    float value = 0;

    static void describe(MessageType<XrAxis>& type);
};

/// A vendor binding's value changed. Sent to the `XrController` actors of the hand that the
/// binding's path names, or to the actors of both hands if the path names no hand.
struct TROUPE_API XrAction {
    std::string name{};
    /// A bool, a float, a 2D vector, or an `XrMotion`.
    Value value{};
    std::optional<Hand> hand{};

    static void describe(MessageType<XrAction>& type);
};

/// Sent to the `XrController` actors of `hand`, or to the `XrHead` actors if `hand` is empty.
struct TROUPE_API XrTracking {
    std::optional<Hand> hand{};
    bool tracked = false;

    static void describe(MessageType<XrTracking>& type);
};

/// Broadcast when focus changes. On a loss of focus, the cancelled button releases are sent first.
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

/// Replaces the hand's current vibration. If `seconds` or `amplitude` is 0, the vibration stops.
struct TROUPE_API Vibrate {
    float seconds = 0.1F;
    /// In hertz. With 0, the device chooses the frequency.
    float frequency = 0;
    float amplitude = 1;
    /// The name of a haptic vendor binding to use instead of the generic controller's motor.
    std::string action{};

    static void describe(MessageType<Vibrate>& type);
};

}  // namespace troupe
