#pragma once

#include "texture.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws the sky, and keeps the cube maps through which it lights surfaces.
class SkyPainter {
public:
    explicit SkyPainter(TextureCache& textures);

    /// Binds the cube maps, after filling them if the sky has changed. It may leave another
    /// framebuffer bound.
    void prepare(const DrawSky& sky, DrawCost& cost);
    /// Fills the pixels whose depth is still at the far plane.
    void draw(int eyes, DrawCost& cost);

private:
    void use(const gl::Program& program, DrawCost& cost);
    void fill(const gl::Texture& cube, GLint level, GLsizei size, float roughness, DrawCost& cost);

    TextureCache& textures_;
    gl::Program backdrop_;
    gl::Program environment_;
    gl::VertexArray no_vertices_;
    gl::Framebuffer framebuffer_;
    gl::Texture specular_;
    gl::Texture diffuse_;
    /// The sky from which the cube maps were filled.
    DrawSky sky_{.zenith = glm::vec3{-1}};
};

}  // namespace troupe::renderer
