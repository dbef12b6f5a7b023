#include "sign_painter.hpp"

#include "buffer.hpp"
#include "embedded_shaders.h"
#include "program.hpp"

#include <fmt/core.h>

#include <cstddef>

namespace troupe::renderer {

SignPainter::SignPainter()
    : program_{link_program({shaders::sign_vert, shaders::sign_frag,
                             fmt::format("#define SPREAD {}.0\n#define PAGE_SIZE {}.0\n",
                                         DistanceField::spread, GlyphAtlas::page_size)})},
      least_alpha_{glGetUniformLocation(program_.id(), "least_alpha")} {
    glBindVertexArray(layout_.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.id());
    gl::set_attribute(0, 4, sizeof(SignVertex), offsetof(SignVertex, clip_positions));
    gl::set_attribute(3, 4, sizeof(SignVertex),
                      offsetof(SignVertex, clip_positions) + sizeof(glm::vec4));
    gl::set_attribute(1, 4, sizeof(SignVertex), offsetof(SignVertex, color));
    gl::set_attribute(2, 2, sizeof(SignVertex), offsetof(SignVertex, uv));
}

void SignPainter::prepare(const DrawList& list, const Eyes& eyes, DrawCost& cost) {
    eye_count_ = eyes.count();
    cost.uploaded_bytes += mesh_.build(list, eyes);
    cost.uploaded_bytes += gl::fill(GL_ARRAY_BUFFER, vertices_, mesh_.vertices(), GL_STREAM_DRAW);
}

void SignPainter::draw_in_world(DrawCost& cost) const {
    // When they are coplanar, a gauge is drawn over a wall, and a label over both.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glDepthMask(GL_TRUE);
    draw(SignLayer::solid, 0, cost);
    glDepthMask(GL_FALSE);
    glPolygonOffset(-2, -8);
    draw(SignLayer::blended, 0, cost);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void SignPainter::write_depth(DrawCost& cost) const {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    draw(SignLayer::blended, 0.9F, cost);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void SignPainter::draw_on_screen(DrawCost& cost) const {
    glDisable(GL_DEPTH_TEST);
    draw(SignLayer::screen, 0, cost);
}

void SignPainter::draw(SignLayer layer, float least_alpha, DrawCost& cost) const {
    glUseProgram(program_.id());
    glUniform1f(least_alpha_, least_alpha);
    glBindVertexArray(layout_.id());
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_CULL_FACE);
    for (const SignRun& run : mesh_.runs()) {
        if (run.layer == layer) {
            glBindTexture(GL_TEXTURE_2D, run.page);
            glDrawArraysInstanced(GL_TRIANGLES, run.first, run.count, eye_count_);
            cost.draw_calls += 1;
        }
    }
}

}  // namespace troupe::renderer
