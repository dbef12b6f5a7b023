#pragma once

#include "embedded_shaders.h"
#include "eyes.hpp"
#include "program.hpp"

#include <troupe/renderer/renderer.hpp>

namespace troupe::renderer {

/// Draws a rig's fade and vignette over the bound view. In AR they reveal the room instead.
class Veil {
public:
    /// Blending must be on. It changes the blend function.
    void draw(const DrawRig& rig, const Eyes& eyes, DrawCost& cost) const {
        glm::vec3 ahead{0};
        for (const Eye& eye : eyes.each()) {
            ahead -= glm::vec3{eye.pose[2]};
        }
        ahead = glm::normalize(ahead);
        glUseProgram(program_.id());
        glUniform1f(locate(program_, "fade"), rig.fade);
        glUniform1f(locate(program_, "vignette"), rig.vignette);
        glUniform4f(locate(program_, "ahead"), ahead.x, ahead.y, ahead.z, 0);
        glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, eyes.see_through() ? GL_ZERO : GL_ONE,
                            GL_ONE_MINUS_SRC_ALPHA);
        glBindVertexArray(no_vertices_.id());
        glDisable(GL_CULL_FACE);
        glDisable(GL_DEPTH_TEST);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, eyes.count());
        glEnable(GL_DEPTH_TEST);
        cost.draw_calls += 1;
    }

private:
    gl::Program program_ = link_program({shaders::backdrop_vert, shaders::veil_frag});
    gl::VertexArray no_vertices_;
};

}  // namespace troupe::renderer
