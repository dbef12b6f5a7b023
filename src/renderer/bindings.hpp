#pragma once

// The texture units and uniform blocks that the shaders use. Unit 0 is active between calls, and is
// free for the next draw or upload.

#include "platform/gl_object.hpp"

namespace troupe::renderer {

/// The first of five units, in the order of `material_maps`.
inline constexpr GLint maps_unit = 1;
inline constexpr GLint instances_unit = 6;
inline constexpr GLint joints_unit = 7;
inline constexpr GLint morph_weights_unit = 8;
inline constexpr GLint morph_targets_unit = 9;
inline constexpr GLint shadows_unit = 10;
inline constexpr GLint sky_specular_unit = 11;
inline constexpr GLint sky_diffuse_unit = 12;

inline constexpr GLuint lighting_block = 0;
inline constexpr GLuint view_block = 1;

inline constexpr GLuint instance_attribute = 4;

inline constexpr std::size_t max_lights = 32;
inline constexpr std::size_t max_cascades = 3;
inline constexpr GLsizei shadow_size = 2048;
/// The number of mip levels in the sky's reflection map, from mirror-smooth to roughest.
inline constexpr int sky_levels = 6;

inline void bind_texture(GLint unit, GLenum target, GLuint texture, GLuint sampler = 0) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glBindSampler(unit, sampler);
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace troupe::renderer
