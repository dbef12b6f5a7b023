#pragma once

#include "screen_pass.hpp"

#include <tuple>

namespace troupe::renderer {

/// Makes bright light glow. Surfaces are tone-mapped as they are drawn, so the world is drawn into
/// a stand-in for the view's framebuffer, whose second attachment takes the light above the
/// threshold. That light is blurred over a chain of ever smaller pictures, and added to the view.
class Bloom {
public:
    /// Returns the stand-in, cleared of glow. The view's framebuffer must be bound.
    [[nodiscard]] Framebuffer begin(const Framebuffer& target);
    /// Copies the stand-in to the eyes' framebuffer, adds the glow, and leaves that view bound. It
    /// needs blending on, and changes the blend function.
    void finish(float strength, const Eyes& eyes, const ViewBlock& view, DrawCost& cost);

private:
    ScreenPass blur_{shaders::bloom_frag};
    gl::Framebuffer stand_in_;
    /// The colours, the glow and the depths.
    std::array<gl::Renderbuffer, 3> buffers_;
    /// The size, the samples, and the formats of the colours and the depths.
    std::tuple<glm::ivec2, GLint, PixelFormat, PixelFormat> made_for_{};
    /// The first has the view's size.
    std::vector<ScreenImage> chain_;
};

}  // namespace troupe::renderer
