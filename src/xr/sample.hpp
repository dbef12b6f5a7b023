#pragma once

// All that a back end knows at one moment. It is posted to `@xr` as "XrSample", so recordings hold
// it, and its fields' names are part of their format.

#include <troupe/core/compiler.hpp>
#include <troupe/xr/messages.hpp>
#include <troupe/xr/settings.hpp>

#include <array>
#include <string>
#include <vector>

namespace troupe::xr {

/// The raw controls. `@xr` adds hysteresis, the pinch, and the cancelling of what was held.
struct HandSample {
    XrMotion grip{};
    XrMotion aim{};
    /// Empty while the hand holds no controller whose controls are active.
    std::string profile{};
    /// Of primary, secondary, menu and thumbstick. A trigger that only clicks reports 0 or 1 below.
    std::vector<ControllerButton> pressed{};
    std::vector<ControllerButton> touched{};
    float trigger = 0;
    float squeeze = 0;
    glm::vec2 thumbstick{0};
    /// 26, or none.
    std::vector<HandJointPose> joints{};

    static void describe(StructType<HandSample>& type);
};

/// A vendor binding that is active. One that overrides a generic control drives that one too: the
/// back end writes it to the `HandSample` as well.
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
    /// A sample that says `simulator` only switches to it.
    XrBackend backend = XrBackend::none;
    XrStatus status = XrStatus::ended;
    /// The predicted display time, in seconds since the session's first.
    double time = 0;
    double period = 0;
    TrackingReference reference = TrackingReference::local;
    std::vector<TrackingReference> references{};
    /// How often the origin has moved, by the user's wish or a change of `reference`.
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
/// Whether it can be brought to unit length.
[[nodiscard]] bool is_rotation(glm::quat rotation);

/// Drops what no device could mean, such as a NaN or half a set of joints, so that a faulty
/// runtime or recording reads as untracked.
void drop_nonsense(Sample& sample);

}  // namespace troupe::xr
