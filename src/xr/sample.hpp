#pragma once

// A back end's complete state at one moment. A sample is posted to `@xr` as "XrSample", so
// recordings store samples, and the field names are part of the recording format.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/messages.hpp>
#include <troupe/xr/settings.hpp>

#include <array>
#include <string>
#include <vector>

namespace troupe::xr {

/// One hand's raw input. `@xr` adds hysteresis, pinch detection and the cancelling of held buttons.
struct HandSample {
    XrMotion grip{};
    XrMotion aim{};
    /// Empty while the hand holds no controller whose controls are active.
    std::string profile{};
    /// Lists only primary, secondary, menu and thumbstick. A click-only trigger reports 0 or 1 in
    /// `trigger`.
    std::vector<ControllerButton> pressed{};
    std::vector<ControllerButton> touched{};
    float trigger = 0;
    float squeeze = 0;
    glm::vec2 thumbstick{0};
    /// Holds 26 joints, or is empty.
    std::vector<HandJointPose> joints{};

    static void describe(StructType<HandSample>& type);
};

/// The state of an active vendor binding. If the binding overrides a generic control, the back end
/// also writes the value to the `HandSample`.
struct ActionSample {
    std::string name{};
    std::optional<Hand> hand{};
    /// A bool (0 or 1) and a float are in `x`.
    glm::vec2 value{0};
    XrMotion motion{};

    bool operator==(const ActionSample&) const = default;

    static void describe(StructType<ActionSample>& type);
};

struct TROUPE_API Sample {
    /// A sample with `simulator` only switches to the simulator, and its other fields are ignored.
    XrBackend backend = XrBackend::none;
    XrStatus status = XrStatus::ended;
    /// The predicted display time, in seconds since the session's first frame.
    double time = 0;
    double period = 0;
    TrackingReference reference = TrackingReference::local;
    std::vector<TrackingReference> references{};
    /// How many times the origin has moved, because the user recentred or `reference` changed.
    std::uint32_t recentered = 0;
    XrMotion viewer{};
    HandSample left{};
    HandSample right{};
    std::vector<ActionSample> actions{};

    [[nodiscard]] HandSample& hand(Hand which) { return which == Hand::left ? left : right; }
    [[nodiscard]] const HandSample& hand(Hand which) const {
        return which == Hand::left ? left : right;
    }

    static void describe(MessageType<Sample>& type);
};

inline constexpr std::array both_hands{Hand::left, Hand::right};

[[nodiscard]] bool is_finite(glm::vec3 vector);
/// Whether the quaternion can be normalised.
[[nodiscard]] bool is_rotation(glm::quat rotation);

/// Removes impossible values, such as a NaN or a partial set of joints, so that bad data from a
/// runtime or a recording reads as untracked.
void sanitize(Sample& sample);

}  // namespace troupe::xr
