#pragma once

#include "import/source_scene.hpp"

#include <assimp/types.h>
#include <glm/gtc/color_space.hpp>
#include <glm/vec4.hpp>

namespace troupe::import {

/// glTF's colours are linear. The other formats do not say, and hold what the artist saw: sRGB.
inline glm::vec4 linear_color(const aiColor4D& color, Format format) {
    glm::vec4 given{color.r, color.g, color.b, color.a};
    given = glm::clamp(glm::mix(given, glm::vec4{0}, glm::isnan(given)), 0.0F, 1.0F);
    return format == Format::gltf ? given : glm::convertSRGBToLinear(given);
}

}  // namespace troupe::import
