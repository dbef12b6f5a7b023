#include "line_painter.hpp"

#include "buffer.hpp"
#include "embedded_shaders.h"
#include "program.hpp"

#include <cstddef>

namespace troupe::renderer {

LinePainter::LinePainter()
    : program_{link_program({shaders::line_vert, std::string{shaders::lighting} + shaders::peel +
                                                     shaders::line_frag})} {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.id());
    gl::set_attribute(0, 3, sizeof(DrawLine), offsetof(DrawLine, from));
    gl::set_attribute(1, 3, sizeof(DrawLine), offsetof(DrawLine, to));
    gl::set_attribute(2, 4, sizeof(DrawLine), offsetof(DrawLine, color));
}

void LinePainter::draw(const std::vector<DrawLine>& lines, int eyes, DrawCost& cost) {
    if (lines != uploaded_) {
        uploaded_ = lines;
        cost.uploaded_bytes += gl::fill(GL_ARRAY_BUFFER, buffer_, lines, GL_DYNAMIC_DRAW);
    }
    glUseProgram(program_.id());
    glBindVertexArray(layout_.id());
    for (GLuint attribute = 0; attribute < 3; ++attribute) {
        glVertexAttribDivisor(attribute, eyes);
    }
    glDrawArraysInstanced(GL_LINES, 0, 2, static_cast<GLsizei>(lines.size()) * eyes);
    cost.draw_calls += 1;
}

}  // namespace troupe::renderer
