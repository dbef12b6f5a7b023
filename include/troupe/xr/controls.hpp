#pragma once

// The one generic controller, laid out like Oculus Touch, and what is known of a tracked thing.

#include <troupe/core/describe.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace troupe {

enum class Hand : std::uint8_t { left, right };

enum class HandPose : std::uint8_t {
    grip,  ///< In the closed fist, for what is held.
    aim,   ///< At the tip, with -Z the way it points.
};

/// `primary` is A or X, and `secondary` is B or Y. One that a device lacks stays silent.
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

/// In the tracking space, which is the rig's. What is not known is empty, never made up.
struct TROUPE_API XrMotion {
    std::optional<glm::vec3> position{};
    std::optional<glm::quat> rotation{};
    std::optional<glm::vec3> linear_velocity{};
    /// An axis of the tracking space, whose length is in radians per second.
    std::optional<glm::vec3> angular_velocity{};

    /// Whether either part of the pose is known.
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

/// A control as it stands in this step.
template <class T>
struct Polled {
    T value{};
    /// It changed in this step, even if it changed back.
    bool toggled = false;
};

}  // namespace troupe
