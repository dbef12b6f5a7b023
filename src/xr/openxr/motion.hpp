#pragma once

// OpenXR's poses as Troupe's. What is not flagged as valid, or is no number, is left empty.

#include "api.hpp"

#include <troupe/xr/controls.hpp>

namespace troupe::openxr {

inline constexpr XrPosef no_offset{.orientation = {0, 0, 0, 1}, .position = {0, 0, 0}};

/// Where and when things are located.
struct Moment {
    XrSpace base = XR_NULL_HANDLE;
    XrTime time = 0;
};

[[nodiscard]] XrMotion motion_of(const XrPosef& pose, XrSpaceLocationFlags flags);
void add_velocities(XrMotion& motion, const XrVector3f& linear, const XrVector3f& angular,
                    XrSpaceVelocityFlags flags);
[[nodiscard]] XrMotion locate(XrSpace space, Moment moment);

}  // namespace troupe::openxr
