#pragma once

#include "mesh_painter.hpp"
#include "screen_pass.hpp"

namespace troupe::renderer {

/// Ambient occlusion. It is found before the surfaces are lit, from a pass of depths at half the
/// size, so that it darkens only the light of the surroundings.
class Occlusion {
public:
    /// The meshes must have been selected for these eyes. Leaves the result bound to its unit. The
    /// caller must bind the view again.
    void draw(const DrawEffects& effects, const Eyes& eyes, MeshPainter& meshes,
              const ViewBlock& view, DrawCost& cost);

private:
    ScreenPass find_{shaders::occlusion_frag};
    ScreenPass blur_{shaders::occlusion_blur_frag};
    ScreenImage depths_;
    ScreenImage noisy_;
    ScreenImage blurred_;
};

}  // namespace troupe::renderer
