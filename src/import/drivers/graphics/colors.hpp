#pragma once

#include "drivers/driver.hpp"

#include <assimp/types.h>
#include <glm/gtc/color_space.hpp>
#include <glm/vec4.hpp>

namespace troupe::import {

/// glTF says that its colours are linear. The other formats do not say, and hold what the artist
/// saw, which is sRGB. But Blender writes its materials and lights as it keeps them: linear.
[[nodiscard]] inline bool has_linear_colors(const Job& job) {
    return job.blender != 0 || format_of(job.scene) == Format::gltf;
}

/// Blender's materials are physical from this version on, and show both sides by default.
inline constexpr int first_physical_blender = 280;

/// A colour that gives light may be brighter than white.
[[nodiscard]] inline glm::vec4 linear_color(const aiColor4D& color, bool is_linear,
                                            bool gives_light = false) {
    constexpr float brightest = 1e6F;
    glm::vec4 given{color.r, color.g, color.b, color.a};
    given = glm::clamp(glm::mix(given, glm::vec4{0}, glm::isnan(given)), 0.0F,
                       is_linear && gives_light ? brightest : 1.0F);
    return is_linear ? given : glm::convertSRGBToLinear(given);
}

}  // namespace troupe::import
