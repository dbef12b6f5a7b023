#pragma once

// Converts OpenXR poses to `XrMotion`. A value that is not flagged as valid, or is not finite, is
// left empty.

#include "openxr/api.hpp"

#include <troupe/xr/controls.hpp>

namespace troupe::openxr {

inline constexpr XrPosef no_offset{.orientation = {0, 0, 0, 1}, .position = {0, 0, 0}};

/// The base space and the time at which poses are located.
struct LocateInfo {
    XrSpace base = XR_NULL_HANDLE;
    XrTime time = 0;
};

[[nodiscard]] XrMotion motion_of(const XrPosef& pose, XrSpaceLocationFlags flags);
void add_velocities(XrMotion& motion, const XrVector3f& linear, const XrVector3f& angular,
                    XrSpaceVelocityFlags flags);
/// Tests the "tracked" flags, because a runtime still flags the last pose as valid after losing
/// tracking. Either flag is enough: a runtime that tracks only the rotation estimates the position,
/// as for a hand behind the head.
[[nodiscard]] bool is_tracked(XrSpaceLocationFlags flags);
/// Returns an empty motion if the space is not tracked, unless `is_static` is set.
[[nodiscard]] XrMotion locate(XrSpace space, LocateInfo locate_info, bool is_static = false);

}  // namespace troupe::openxr
