#pragma once

#include "buffer.hpp"
#include "depth_copy.hpp"
#include "eyes.hpp"
#include "texture.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws each kind of particle with one call, the farthest kind first.
class ParticlePainter {
public:
    explicit ParticlePainter(TextureCache& textures);

    /// Changes the blend function.
    void draw(const std::vector<DrawParticles>& kinds, const Eyes& eyes, DrawCost& cost);

private:
    [[nodiscard]] GLint uniform(const char* name) const;
    void set_look(const ParticleLook& look, bool has_depths, DrawCost& cost);
    [[nodiscard]] const std::vector<DrawParticle>& in_drawing_order(const DrawParticles& kind,
                                                                    glm::vec3 eye);

    TextureCache& textures_;
    gl::Program program_;
    gl::VertexArray no_attributes_;
    gl::TextureBuffer buffer_;
    DepthCopy depths_;
    std::vector<DrawParticle> sorted_;
};

}  // namespace troupe::renderer
