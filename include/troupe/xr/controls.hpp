#pragma once

// The generic controller, which is laid out like Oculus Touch, and the types of tracking data.

#include <troupe/core/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace troupe {

enum class Hand : std::uint8_t { left, right };

enum class HandPose : std::uint8_t {
    grip,  ///< Inside the closed fist, for held objects.
    aim,   ///< At the tip, with -Z in the pointing direction.
};

/// `primary` is A or X, and `secondary` is B or Y. A button that the device lacks sends no input.
enum class ControllerButton : std::uint8_t {
    primary,
    secondary,
    menu,
    thumbstick,
    trigger,
    squeeze,
};

/// The trigger and the squeeze go from 0 to 1. The stick goes from -1 to 1, and +Y is forward.
enum class ControllerAxis : std::uint8_t { trigger, squeeze, thumbstick_x, thumbstick_y };

// clang-format off
/// In OpenXR's order. A joint's -Z points along its bone, and its +Y out of the back of the hand.
enum class HandJoint : std::uint8_t {
    palm, wrist,
    thumb_metacarpal, thumb_proximal, thumb_distal, thumb_tip,
    index_metacarpal, index_proximal, index_intermediate, index_distal, index_tip,
    middle_metacarpal, middle_proximal, middle_intermediate, middle_distal, middle_tip,
    ring_metacarpal, ring_proximal, ring_intermediate, ring_distal, ring_tip,
    little_metacarpal, little_proximal, little_intermediate, little_distal, little_tip,
};
// clang-format on

inline constexpr std::size_t hand_joint_count = 26;

/// A pose and its velocities in tracking space, which is the rig's local space. An unknown value is
/// left empty and is never estimated.
struct TROUPE_API XrMotion {
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::optional<glm::vec3> linear_velocity{};
    /// The axis of rotation in tracking space. Its length is the speed in radians per second.
    std::optional<glm::vec3> angular_velocity{};

    /// Whether the position or the rotation is known.
    [[nodiscard]] bool tracked() const { return position || rotation; }

    bool operator==(const XrMotion&) const = default;

    static void describe(StructType<XrMotion>& type);
};

/// In the tracking space.
struct TROUPE_API HandJointPose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    float radius = 0.01F;

    static void describe(StructType<HandJointPose>& type);
};

/// The state of a control in the current step.
template <class T>
struct Polled {
    T value{};
    /// True if the value changed in this step, even if it then changed back.
    bool toggled = false;

    static void describe(StructType<Polled>& type) {
        type.name(std::is_same_v<T, bool>    ? "PolledButton"
                  : std::is_same_v<T, float> ? "PolledAxis"
                                             : "PolledAction")
            .field("value", &Polled::value)
            .field("toggled", &Polled::toggled);
    }
};

}  // namespace troupe
