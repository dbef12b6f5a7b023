#pragma once

#include "cascades.hpp"
#include "mesh_painter.hpp"
#include "view_block.hpp"

namespace troupe::renderer {

/// The sun's shadow map. A layer is drawn again only when it, or something that casts, has moved.
class Shadows {
public:
    Shadows();

    /// Leaves the map bound to its unit, and the view and its framebuffer to be bound again.
    void draw(std::span<const Cascade> cascades, MeshPainter& meshes, const ViewBlock& view,
              DrawCost& cost);

private:
    gl::Texture map_;
    gl::Framebuffer framebuffer_;
    /// What the layers hold.
    std::vector<Cascade> cascades_;
    std::vector<std::uint64_t> casters_;
};

}  // namespace troupe::renderer
