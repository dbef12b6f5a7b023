#pragma once

#include "drivers/driver.hpp"

#include <assimp/types.h>
#include <glm/gtc/color_space.hpp>
#include <glm/vec4.hpp>

namespace troupe::import {

/// glTF specifies linear colours. The other formats do not specify, and hold the sRGB values that
/// the artist saw. The exception is Blender, which writes its materials and lights as linear.
[[nodiscard]] inline bool has_linear_colors(const Job& job) {
    return job.blender != 0 || format_of(job.scene) == Format::gltf;
}

/// From this version on, Blender's materials are physically based, and double-sided by default.
inline constexpr int first_physical_blender = 280;

/// An emissive or light colour may be brighter than white.
[[nodiscard]] inline glm::vec4 linear_color(const aiColor4D& color, bool is_linear,
                                            bool gives_light = false) {
    constexpr float brightest = 1e6F;
    glm::vec4 given{color.r, color.g, color.b, color.a};
    given = glm::clamp(glm::mix(given, glm::vec4{0}, glm::isnan(given)), 0.0F,
                       is_linear && gives_light ? brightest : 1.0F);
    return is_linear ? given : glm::convertSRGBToLinear(given);
}

}  // namespace troupe::import
