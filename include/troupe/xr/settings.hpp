#pragma once

// The settings of `@xr` that a scene can choose.

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

enum class XrMode : std::uint8_t {
    display,
    tracking_only,  ///< Nothing is shown in the device. The runtime must have headless sessions.
};

/// The preferred kind of device. The other kind is used if the preferred kind is unavailable.
enum class XrViewer : std::uint8_t { head_mounted, hand_held };

enum class XrBlend : std::uint8_t {
    vr,  ///< A preference: a device that cannot hide the room is still used.
    ar,  ///< A requirement. The room shows through wherever nothing is drawn.
};

/// Where the origin of the tracking space is. Y is up in each.
enum class TrackingReference : std::uint8_t {
    local,            ///< At the head's starting position.
    gravity_aligned,  ///< On the floor, below the head's starting position.
    stage,            ///< On the floor, in the middle of the play area.
};

// NOLINTNEXTLINE(readability-identifier-naming): files leave the underscores out.
enum class VendorBindingType : std::uint8_t { bool_, float_, vector, pose, haptic };

/// One control of one kind of device, as an OpenXR interaction profile and path.
struct TROUPE_API VendorBindingPath {
    std::string profile{};  ///< Such as "/interaction_profiles/htc/vive_controller".
    std::string path{};     ///< Such as "/user/hand/left/input/trackpad/click".

    static void describe(StructType<VendorBindingPath>& type);
};

/// Binds a control that the generic controller lacks. A binding with the name of a generic control
/// overrides that control on the profiles and hands listed in `paths`.
struct TROUPE_API VendorBinding {
    /// May contain lower-case letters, digits, '_', '-' and '.'.
    std::string name{};
    VendorBindingType type = VendorBindingType::bool_;
    std::vector<VendorBindingPath> paths{};

    static void describe(StructType<VendorBinding>& type);
};

}  // namespace troupe
