#pragma once

#include "import/source_scene.hpp"

#include <assimp/types.h>
#include <glm/gtc/color_space.hpp>
#include <glm/vec4.hpp>

namespace troupe::import {

/// glTF's colours are linear. The other formats do not say, and hold what the artist saw: sRGB.
inline glm::vec4 linear_color(const aiColor4D& color, Format format) {
    const glm::vec4 given = glm::clamp(glm::vec4{color.r, color.g, color.b, color.a}, 0.0F, 1.0F);
    return format == Format::gltf ? given : glm::convertSRGBToLinear(given);
}

}  // namespace troupe::import
