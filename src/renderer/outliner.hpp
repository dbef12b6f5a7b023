#pragma once

#include "mesh_painter.hpp"
#include "screen_pass.hpp"

namespace troupe::renderer {

/// Draws a list's outlines. The outlined meshes are drawn as depths alone, and the pixels just
/// outside those depths are painted, so an outline has one width whatever its mesh is like.
class Outliner {
public:
    /// Blending must be on. Leaves the eyes bound.
    void draw(const DrawList& list, const Eyes& eyes, const Sight& sight, MeshPainter& meshes,
              const ViewBlock& view, DrawCost& cost);

private:
    ScreenPass edges_{shaders::outline_frag};
    ScreenImage depths_;
};

}  // namespace troupe::renderer
