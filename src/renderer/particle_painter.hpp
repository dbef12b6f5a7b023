#pragma once

#include "buffer.hpp"
#include "eyes.hpp"
#include "screen_image.hpp"
#include "texture.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws each kind of particle with one call, the farthest kind first.
class ParticlePainter {
public:
    explicit ParticlePainter(TextureCache& textures);

    /// Changes the blend function. Soft particles copy the view's depths into `depths`.
    void draw(const DrawList& list, const Eyes& eyes, ScreenImage& depths, DrawCost& cost);
    /// Frees the particles of the kinds that are gone.
    void forget_unloaded();

private:
    struct GpuRing {
        gl::TextureBuffer buffer;
        /// The particles before this number have been uploaded.
        std::uint64_t end = 0;
    };

    [[nodiscard]] GLint uniform(const char* name) const;
    void set_look(const ParticleLook& look, bool has_depths, DrawCost& cost);
    void set_ring(const DrawParticles& kind, DrawCost& cost);
    void set_emitters(const DrawParticles& kind, DrawCost& cost);
    void set_order(const DrawParticles& kind, double seconds, glm::vec3 eye, DrawCost& cost);

    TextureCache& textures_;
    gl::Program program_;
    gl::VertexArray no_attributes_;
    std::map<std::weak_ptr<const void>, GpuRing, std::owner_less<>> rings_;
    gl::TextureBuffer emitters_;
    gl::TextureBuffer order_;
};

}  // namespace troupe::renderer
