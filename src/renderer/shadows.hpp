#pragma once

#include "cascades.hpp"
#include "mesh_painter.hpp"
#include "view_block.hpp"

namespace troupe::renderer {

/// The sun's shadow map. A layer is redrawn only when its cascade or a shadow caster has moved.
class Shadows {
public:
    Shadows();

    /// Leaves the map bound to its unit. The caller must bind the view and its framebuffer again.
    void draw(std::span<const Cascade> cascades, MeshPainter& meshes, const ViewBlock& view,
              DrawCost& cost);

private:
    gl::Texture map_;
    gl::Framebuffer framebuffer_;
    /// The cascades and caster revisions with which the layers were drawn.
    std::vector<Cascade> cascades_;
    std::vector<std::uint64_t> casters_;
};

}  // namespace troupe::renderer
