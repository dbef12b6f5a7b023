#pragma once

// The choices that `@xr` offers a scene.

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

enum class XrMode : std::uint8_t {
    display,
    tracking_only,  ///< Nothing is shown in the device. The runtime must have headless sessions.
};

/// The kind that is preferred. The other is used if it is all there is.
enum class XrViewer : std::uint8_t { head_mounted, hand_held };

enum class XrBlend : std::uint8_t {
    vr,  ///< Preferred. A device that cannot hide the room is used all the same.
    ar,  ///< Demanded. The room is seen wherever nothing is drawn.
};

/// Where the origin of the tracking space is. Y is up in each.
enum class TrackingReference : std::uint8_t {
    local,            ///< At the head, where it was at the start.
    gravity_aligned,  ///< On the floor below that.
    stage,            ///< On the floor, in the middle of the play area.
};

// NOLINTNEXTLINE(readability-identifier-naming): files leave the underscores out.
enum class VendorBindingType : std::uint8_t { bool_, float_, vector, pose, haptic };

/// One control of one kind of device, in OpenXR's words.
struct TROUPE_API VendorBindingPath {
    std::string profile{};  ///< Such as "/interaction_profiles/htc/vive_controller".
    std::string path{};     ///< Such as "/user/hand/left/input/trackpad/click".

    static void describe(StructType<VendorBindingPath>& type);
};

/// A control that the generic controller lacks. With the name of one that it has, it takes that
/// one's place on the profiles and hands that it lists.
struct TROUPE_API VendorBinding {
    /// Of lower-case letters, digits, '_', '-' and '.'.
    std::string name{};
    VendorBindingType type = VendorBindingType::bool_;
    std::vector<VendorBindingPath> paths{};

    static void describe(StructType<VendorBinding>& type);
};

}  // namespace troupe
