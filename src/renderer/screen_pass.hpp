#pragma once

#include "embedded_shaders.h"
#include "program.hpp"
#include "screen_image.hpp"
#include "view_block.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Runs a fragment shader over each eye's whole picture.
class ScreenPass {
public:
    enum class Depths : std::uint8_t { ignored, tested };

    explicit ScreenPass(const char* fragment)
        : program_{link_program({shaders::screen_vert, fragment})} {}

    void set(const char* name, float value) const {
        glProgramUniform1f(program_.id(), locate(program_, name), value);
    }
    void set(const char* name, glm::vec4 value) const {
        glProgramUniform4fv(program_.id(), locate(program_, name), 1, &value.x);
    }
    [[nodiscard]] const gl::Program& program() const { return program_; }

    /// The shader reads `source` as `t_maps[0]`, and draws to the eyes' framebuffer.
    void draw(const ScreenImage& source, const Eyes& eyes, const ViewBlock& view, DrawCost& cost,
              Depths depths = Depths::ignored) const {
        view.bind(eyes);
        bind_texture(maps_unit, GL_TEXTURE_2D, source.texture());
        glUseProgram(program_.id());
        glBindVertexArray(no_vertices_.id());
        glDisable(GL_CULL_FACE);
        (depths == Depths::tested ? glEnable : glDisable)(GL_DEPTH_TEST);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, eyes.count());
        glEnable(GL_DEPTH_TEST);
        cost.draw_calls += 1;
    }

private:
    gl::Program program_;
    gl::VertexArray no_vertices_;
};

/// The size of a framebuffer in which each eye has half as many pixels each way.
[[nodiscard]] inline glm::ivec2 halved(glm::ivec2 size, int eye_count) {
    return {((size.x / eye_count) + 1) / 2 * eye_count, (size.y + 1) / 2};
}

}  // namespace troupe::renderer
