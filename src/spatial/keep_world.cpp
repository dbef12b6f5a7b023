#include "keep_world.hpp"

#include <troupe/core/value.hpp>
#include <troupe/ext/feeds.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace troupe::spatial {
namespace {

/// Fractions of an axis's length. Smaller errors can come from rounding to floats.
constexpr double flat_tolerance = 1e-6;
constexpr double shear_tolerance = 1e-4;

bool is_singular(const glm::dmat3& m) {
    const double box = glm::length(m[0]) * glm::length(m[1]) * glm::length(m[2]);
    return !(std::abs(glm::determinant(m)) > box * flat_tolerance);
}

bool fits_floats(const glm::dvec3& v) {
    return glm::all(glm::lessThanEqual(glm::abs(v), glm::dvec3{std::numeric_limits<float>::max()}));
}

/// The direction of `v` at right angles to `normal`, or any such direction if it has none.
glm::dvec3 across(const glm::dvec3& v, const glm::dvec3& normal) {
    const glm::dvec3 rest = v - normal * glm::dot(v, normal);
    if (glm::length(rest) > glm::length(v) * flat_tolerance) {
        return glm::normalize(rest);
    }
    const glm::dvec3 other = std::abs(normal.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0};
    return glm::normalize(other - normal * glm::dot(other, normal));
}

/// A rotation whose axes lie along those of `m`, some perhaps reversed. The axes that are longest
/// once scaled are matched first, so one that is scaled to nothing cannot disturb the others.
glm::dmat3 rotation_along(const glm::dmat3& m, const glm::dvec3& scale) {
    std::array order{0, 1, 2};
    std::ranges::sort(order, std::greater{}, [&](int axis) {
        return std::pair{glm::length(m[axis] * scale[axis]), -axis};
    });
    const auto [first, second, third] = order;
    glm::dmat3 axes{1};
    axes[first] = across(m[first], {});
    axes[second] = across(m[second], axes[first]);
    axes[third] = glm::cross(axes[first], axes[second]);
    if (glm::dot(axes[third], m[third]) < 0) {
        axes[third] *= -1;
    }
    if (glm::determinant(axes) < 0) {
        // Reversing any axis would undo the mirroring. This choice leaves the smallest rotation.
        axes[std::ranges::min(order, {}, [&](int axis) { return axes[axis][axis]; })] *= -1;
    }
    return axes;
}

}  // namespace

std::optional<KeptPose> pose_keeping_world(const Pose& local, const glm::mat4& from,
                                           const glm::mat4& to) {
    if (is_singular(glm::dmat4{to})) {
        return std::nullopt;
    }
    const glm::dmat4 change = glm::inverse(glm::dmat4{to}) * glm::dmat4{from};
    const glm::dvec3 position = change * glm::dvec4{local.position, 1};
    // The actor's own scale stays out of this, so that its zeros and its signs survive.
    const glm::dmat3 turned = glm::dmat3{change} * glm::mat3_cast(glm::dquat{local.rotation});
    const glm::dmat3 axes = rotation_along(turned, local.scale);

    glm::dvec3 scale = local.scale;
    bool lost_shear = false;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 wanted = turned[axis] * scale[axis];
        scale[axis] *= std::copysign(glm::length(turned[axis]), glm::dot(turned[axis], axes[axis]));
        const double error = glm::distance(axes[axis] * scale[axis], wanted);
        lost_shear = lost_shear || error > glm::length(wanted) * shear_tolerance;
    }
    if (!fits_floats(position) || !fits_floats(scale)) {
        return std::nullopt;
    }
    return KeptPose{{position, glm::quat{glm::quat_cast(axes)}, scale}, lost_shear};
}

Pose pose_of(Actor actor) {
    return {actor.value("position").as<glm::vec3>(), actor.value("rotation").as<glm::quat>(),
            actor.value("scale").as<glm::vec3>()};
}

void set_pose(Actor actor, const Pose& pose) {
    actor.set("position", pose.position);
    actor.set("rotation", pose.rotation);
    actor.set("scale", pose.scale);
}

}  // namespace troupe::spatial

namespace troupe::ext {

glm::quat rotation_of(const glm::mat4& matrix) {
    return glm::quat{glm::quat_cast(spatial::rotation_along(glm::dmat4{matrix}, glm::dvec3{1}))};
}

}  // namespace troupe::ext
