#pragma once

// The texture units and uniform blocks that the shaders use. Unit 0 is active between calls, and is
// free for the next draw or upload.

#include "platform/gl_object.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace troupe::renderer {

inline constexpr GLint instances_unit = 1;
inline constexpr GLint joints_unit = 2;
inline constexpr GLint morph_weights_unit = 3;
inline constexpr GLint morph_targets_unit = 4;
inline constexpr GLint more_influences_unit = 5;
inline constexpr GLint shadows_unit = 6;
inline constexpr GLint lamp_shadows_unit = 7;
inline constexpr GLint sky_specular_unit = 8;
inline constexpr GLint sky_diffuse_unit = 9;
inline constexpr GLint clusters_unit = 10;
inline constexpr GLint lamps_unit = 11;
inline constexpr GLint occlusion_unit = 12;
inline constexpr GLint behind_unit = 13;
/// Only see-through things read this, and only opaque ones read the occlusion.
inline constexpr GLint glass_depths_unit = 14;
/// The first of the units for `t_maps`, which are as many as a material has maps.
inline constexpr GLint maps_unit = 15;
/// How many textures a surface's fragment shader may read, besides its maps.
inline constexpr GLint scene_samplers = maps_unit - shadows_unit - 1;

inline constexpr GLuint lighting_block = 0;
inline constexpr GLuint view_block = 1;
inline constexpr GLuint cull_block = 2;

inline constexpr GLuint instance_attribute = 4;

/// How many lights every pixel may visit. Further lamps are in clusters.
inline constexpr std::size_t max_lights = 32;
inline constexpr std::size_t max_cascades = 3;
inline constexpr GLsizei shadow_size = 2048;
inline constexpr GLsizei lamp_shadow_size = 1024;
/// The clusters across, up and into one eye's view.
inline constexpr glm::ivec3 cluster_grid{16, 12, 24};
/// How many levels of detail are used, counting the full mesh.
inline constexpr std::size_t max_levels = 8;
/// The number of mip levels in the sky's reflection map, from mirror-smooth to roughest.
inline constexpr int sky_levels = 6;

inline void bind_texture(GLint unit, GLenum target, GLuint texture, GLuint sampler = 0) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
    glBindSampler(unit, sampler);
    glActiveTexture(GL_TEXTURE0);
}

}  // namespace troupe::renderer
