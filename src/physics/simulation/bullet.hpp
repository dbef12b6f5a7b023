#pragma once

// Conversions between glm and Bullet, and the limits that keep the simulation numerically stable.

#include <troupe/physics/saved_state.hpp>

#include <LinearMath/btTransform.h>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe::physics {

/// The largest distance from the origin along each axis, and the largest extent, in metres.
inline constexpr float world_radius = 1e5F;
/// The smallest extent. A shape that is scaled to less is clamped to this.
inline constexpr float least_extent = 1e-3F;
/// In metres, or radians, per second.
inline constexpr float top_speed = 1e4F;

inline btVector3 to_bullet(glm::vec3 v) {
    return {v.x, v.y, v.z};
}

inline btQuaternion to_bullet(glm::quat q) {
    return {q.x, q.y, q.z, q.w};
}

inline btTransform to_bullet(const Stance& stance) {
    return btTransform{to_bullet(stance.rotation), to_bullet(stance.position)};
}

inline glm::vec3 to_glm(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline glm::quat to_glm(const btQuaternion& q) {
    return {q.w(), q.x(), q.y(), q.z()};
}

inline Stance to_glm(const btTransform& frame) {
    return {to_glm(frame.getOrigin()), to_glm(frame.getRotation())};
}

/// Returns false for a NaN.
inline bool within(glm::vec3 v, float limit) {
    return std::abs(v.x) <= limit && std::abs(v.y) <= limit && std::abs(v.z) <= limit;
}

inline bool is_finite(glm::vec3 v) {
    return within(v, std::numeric_limits<float>::max());
}

/// The velocity, scaled down to `top_speed` if it exceeds that along any axis.
inline glm::dvec3 within_top_speed(glm::dvec3 velocity) {
    if (within(velocity, top_speed)) {
        return velocity;
    }
    const double speed = glm::length(velocity);
    return std::isfinite(speed) ? velocity * (top_speed / speed) : glm::dvec3{0};
}

}  // namespace troupe::physics
