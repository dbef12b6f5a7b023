#pragma once

#include <troupe/core/compiler.hpp>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace troupe::import {

/// An affine matrix as position * rotation * scale * shear.
struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
    /// An actor cannot hold a shear, so it is applied to the node's meshes and children instead.
    glm::mat3 shear{1};
};

/// Also handles mirrored and singular matrices.
[[nodiscard]] TROUPE_API Pose decompose(const glm::dmat4& matrix);

}  // namespace troupe::import
