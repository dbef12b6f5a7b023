#pragma once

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
    /// An actor cannot hold this, so what hangs from the node must be sheared instead.
    glm::mat3 shear{1};
};

/// Takes mirrored and singular matrices too.
[[nodiscard]] Pose decompose(const glm::dmat4& matrix);

}  // namespace troupe::import
