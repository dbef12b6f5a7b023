#pragma once

// OpenXR's poses as Troupe's. What is not flagged as valid, or is no number, is left empty.

#include "openxr/api.hpp"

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
/// A runtime that has lost sight of a thing still calls its last pose valid. One that tracks only
/// the rotation gives its best guess at the position, as for a hand behind the head.
[[nodiscard]] bool is_tracked(XrSpaceLocationFlags flags);
/// Empty for what is not tracked, unless it is a space that `stands_still`.
[[nodiscard]] XrMotion locate(XrSpace space, Moment moment, bool stands_still = false);

}  // namespace troupe::openxr
