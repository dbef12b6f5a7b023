#pragma once

#include "openxr/runtime.hpp"

#include <troupe/core/world.hpp>

namespace troupe::openxr {

/// The runtime's system, and the way of showing things that comes nearest to the settings.
struct Device {
    XrSystemId system = XR_NULL_SYSTEM_ID;
    XrViewConfigurationType views = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
    XrEnvironmentBlendMode blend = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    bool tracks_hands = false;
};

/// Logs each preference that it passes over. Throws `NoHeadset`, or `Error` for AR that the device
/// cannot give.
[[nodiscard]] Device choose_device(const Runtime& runtime, const Xr& settings, World& world);

}  // namespace troupe::openxr
