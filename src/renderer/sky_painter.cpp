#include "sky_painter.hpp"

#include "embedded_shaders.h"
#include "program.hpp"

#include <glm/mat3x3.hpp>

#include <numbers>

namespace troupe::renderer {
namespace {

constexpr GLsizei specular_size = 128;
constexpr GLsizei diffuse_size = 8;
constexpr float matt = -1;

/// For each face, in GL's order, the directions of its two texture axes and of its centre.
constexpr std::array<std::array<float, 9>, 6> faces{{{0, 0, -1, 0, -1, 0, 1, 0, 0},
                                                     {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                                     {1, 0, 0, 0, 0, 1, 0, 1, 0},
                                                     {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                                     {1, 0, 0, 0, -1, 0, 0, 0, 1},
                                                     {-1, 0, 0, 0, -1, 0, 0, 0, -1}}};

void allocate(const gl::Texture& cube, GLsizei size, int levels) {
    glBindTexture(GL_TEXTURE_CUBE_MAP, cube.id());
    for (int level = 0; level < levels; ++level) {
        for (GLenum face = 0; face < faces.size(); ++face) {
            glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, level, GL_RGBA16F, size >> level,
                         size >> level, 0, GL_RGBA, GL_FLOAT, nullptr);
        }
    }
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MAX_LEVEL, levels - 1);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindTexture(GL_TEXTURE_CUBE_MAP, 0);
}

}  // namespace

SkyPainter::SkyPainter(TextureCache& textures)
    : textures_{textures},
      backdrop_{link_program({shaders::backdrop_vert, std::string{shaders::lighting} +
                                                          shaders::sky + shaders::backdrop_frag})},
      environment_{link_program(
          {shaders::environment_vert, std::string{shaders::sky} + shaders::environment_frag})} {
    allocate(specular_, specular_size, sky_levels);
    allocate(diffuse_, diffuse_size, 1);
}

void SkyPainter::prepare(const DrawSky& sky, DrawCost& cost) {
    const DrawSky source{.zenith = sky.zenith,
                         .horizon = sky.horizon,
                         .ground = sky.ground,
                         .image = sky.image,
                         .studio = sky.studio};
    if (std::exchange(sky_, source) != source) {
        use(environment_, cost);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
        glDisable(GL_CLIP_DISTANCE0);
        for (int level = 0; level < sky_levels; ++level) {
            fill(specular_, level, specular_size >> level,
                 static_cast<float>(level) / (sky_levels - 1), cost);
        }
        fill(diffuse_, 0, diffuse_size, matt, cost);
    }
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    bind_texture(sky_specular_unit, GL_TEXTURE_CUBE_MAP, specular_.id());
    bind_texture(sky_diffuse_unit, GL_TEXTURE_CUBE_MAP, diffuse_.id());
}

void SkyPainter::draw(int eyes, DrawCost& cost) {
    use(backdrop_, cost);
    const bool high_range = sky_.image ? sky_.image->high_range : sky_.studio;
    glUniform1i(locate(backdrop_, "high_range"), high_range ? 1 : 0);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, eyes);
    cost.draw_calls += 1;
}

void SkyPainter::use(const gl::Program& program, DrawCost& cost) {
    const glm::mat3 colors{sky_.zenith, sky_.horizon, sky_.ground};
    glUseProgram(program.id());
    glBindVertexArray(no_vertices_.id());
    glDisable(GL_CULL_FACE);
    glUniformMatrix3fv(locate(program, "t_sky_colors"), 1, GL_FALSE, &colors[0].x);
    glUniform1i(locate(program, "t_sky_kind"), sky_.image ? 1 : sky_.studio ? 2 : 0);
    // A sampler must have a texture even where it is not read.
    static const auto blank = std::make_shared<const TextureData>(TextureData{1, 1, {0, 0, 0, 0}});
    cost.uploaded_bytes += textures_.bind(maps_unit, sky_.image ? sky_.image : blank,
                                          {.wrap_v = TextureWrap::clamp}, true);
}

void SkyPainter::fill(const gl::Texture& cube, GLint level, GLsizei size, float roughness,
                      DrawCost& cost) {
    glViewport(0, 0, size, size);
    glUniform1f(locate(environment_, "roughness"), roughness);
    glUniform1f(locate(environment_, "texel_angle"),
                std::numbers::pi_v<float> / 2 / static_cast<float>(size));
    for (GLenum face = 0; face < faces.size(); ++face) {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                               GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube.id(), level);
        glUniformMatrix3fv(locate(environment_, "face"), 1, GL_FALSE, faces.at(face).data());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        cost.draw_calls += 1;
    }
}

}  // namespace troupe::renderer
