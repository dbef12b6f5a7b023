#pragma once

#include "platform/gl_object.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws a list's lines with one call.
class LinePainter {
public:
    LinePainter();

    void draw(const std::vector<DrawLine>& lines, int eyes, DrawCost& cost);

private:
    gl::Program program_;
    gl::VertexArray layout_;
    gl::Buffer buffer_;
    std::vector<DrawLine> uploaded_;
};

}  // namespace troupe::renderer
