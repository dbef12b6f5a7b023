#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>

#include <cmath>

namespace troupe {

/// The rotation that points -Z along `way`, with no roll.
inline glm::quat facing(glm::vec3 way) {
    const float pitch = std::atan2(way.y, std::hypot(way.x, way.z));
    return glm::angleAxis(std::atan2(-way.x, -way.z), glm::vec3{0, 1, 0}) *
           glm::angleAxis(pitch, glm::vec3{1, 0, 0});
}

}  // namespace troupe
