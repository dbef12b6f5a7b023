#include "openxr/motion.hpp"

#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe::openxr {
namespace {

std::optional<glm::vec3> vector_of(const XrVector3f& vector, XrFlags64 valid) {
    if (valid == 0 || !std::isfinite(vector.x + vector.y + vector.z)) {
        return std::nullopt;
    }
    return glm::vec3{vector.x, vector.y, vector.z};
}

}  // namespace

XrMotion motion_of(const XrPosef& pose, XrSpaceLocationFlags flags) {
    XrMotion motion{.position =
                        vector_of(pose.position, flags & XR_SPACE_LOCATION_POSITION_VALID_BIT)};
    const glm::quat turn{pose.orientation.w, pose.orientation.x, pose.orientation.y,
                         pose.orientation.z};
    if ((flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) != 0 &&
        std::isnormal(glm::length(turn))) {
        motion.rotation = glm::normalize(turn);
    }
    return motion;
}

void add_velocities(XrMotion& motion, const XrVector3f& linear, const XrVector3f& angular,
                    XrSpaceVelocityFlags flags) {
    if (motion.tracked()) {
        motion.linear_velocity = vector_of(linear, flags & XR_SPACE_VELOCITY_LINEAR_VALID_BIT);
        motion.angular_velocity = vector_of(angular, flags & XR_SPACE_VELOCITY_ANGULAR_VALID_BIT);
    }
}

bool is_tracked(XrSpaceLocationFlags flags) {
    return (flags & (XR_SPACE_LOCATION_POSITION_TRACKED_BIT |
                     XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT)) != 0;
}

XrMotion locate(XrSpace space, LocateInfo locate_info, bool is_static) {
    auto velocity = blank<XrSpaceVelocity>();
    auto location = blank<XrSpaceLocation>();
    location.next = &velocity;
    check(xrLocateSpace(space, locate_info.base, locate_info.time, &location), "xrLocateSpace");
    if (!is_static && !is_tracked(location.locationFlags)) {
        return {};
    }
    XrMotion motion = motion_of(location.pose, location.locationFlags);
    add_velocities(motion, velocity.linearVelocity, velocity.angularVelocity,
                   velocity.velocityFlags);
    return motion;
}

}  // namespace troupe::openxr
