#pragma once

#include "mesh_painter.hpp"
#include "screen_pass.hpp"

namespace troupe::renderer {

/// Makes the picture that glass shows, by peeling off the nearest glass at each pixel.
///
/// The picture starts as a copy of the opaque things, with holes where they lie in front of that
/// glass. All see-through things that lie behind it are then drawn into the picture, farther glass
/// first. In the view itself the nearest glass is solid, so only what is in front is drawn over it.
class Glass {
public:
    /// The eyes' framebuffer must be bound, with the opaque things drawn. Binds and returns the
    /// view into which the see-through things go.
    [[nodiscard]] Eyes begin(const Eyes& eyes, MeshPainter& meshes, const ViewBlock& view,
                             DrawCost& cost);
    /// Binds the finished picture to its unit.
    void finish() const;

private:
    ScreenPass cut_holes_{shaders::behind_frag};
    ScreenImage opaque_colors_;
    ScreenImage opaque_depths_;
    ScreenImage glass_depths_;
    ScreenImage picture_;
};

}  // namespace troupe::renderer
