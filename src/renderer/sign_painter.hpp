#pragma once

#include "sign_mesh.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws labels and gauges. Each call adds to `cost`.
class SignPainter {
public:
    SignPainter();

    /// Throws `Error` for a font that cannot be loaded.
    void prepare(const DrawList& list, const Eyes& eyes, DrawCost& cost);

    /// These need blending on and depth writes off, and leave that state unchanged.
    void draw_in_world(DrawCost& cost) const;
    /// Makes the world's signs hide the see-through meshes behind them, which are drawn later.
    void write_depth(DrawCost& cost) const;
    void draw_on_screen(DrawCost& cost) const;

private:
    void draw(SignLayer layer, float least_alpha, DrawCost& cost) const;

    gl::Program program_;
    GLint least_alpha_;
    int eye_count_ = 1;
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    SignMesh mesh_;
};

}  // namespace troupe::renderer
