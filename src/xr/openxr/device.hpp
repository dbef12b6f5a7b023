#pragma once

#include "openxr/runtime.hpp"

#include <troupe/core/world.hpp>

namespace troupe::openxr {

/// The runtime's system, with the view configuration and blend mode that best match the settings.
struct Device {
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrViewConfigurationType views = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
    XrEnvironmentBlendMode blend = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    /// The room is shown by a layer of pass-through, since `blend` cannot show it.
    bool needs_passthrough = false;
    bool tracks_hands = false;

    [[nodiscard]] bool shows_room() const {
        return needs_passthrough || blend != XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    }
};

/// Whether a runtime answers, and has a device. No instance may exist meanwhile.
[[nodiscard]] bool is_device_present();

/// Logs each preference that cannot be met. Throws `NoHeadset`, or `Error` if the scene requires AR
/// and the device lacks it.
[[nodiscard]] Device choose_device(const Runtime& runtime, const Xr& settings, World& world);

}  // namespace troupe::openxr
