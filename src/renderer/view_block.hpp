#pragma once

#include "bindings.hpp"
#include "eyes.hpp"

#include <glm/gtc/matrix_access.hpp>

namespace troupe::renderer {

/// Passes the eyes of a render pass to the shaders.
class ViewBlock {
public:
    /// Also binds their framebuffer, with a viewport that fills it.
    void bind(const Eyes& eyes, bool behind_glass = false) const {
        Block block{.centre = eyes.centre(),
                    .eye_count = eyes.count(),
                    .size = eyes.framebuffer().size,
                    .see_through = eyes.see_through() ? 1 : 0,
                    .behind_glass = behind_glass ? 1 : 0};
        for (int index = 0; index < eyes.count(); ++index) {
            const Eye& eye = eyes.each()[index];
            block.to_clip.at(index) = eyes.to_clip(index);
            block.eyes.at(index) = eye.projection[3][3] == 0
                                       ? glm::vec4{glm::vec3{eye.pose[3]} - eyes.centre(), 1}
                                       : eye.pose[2];
            block.depth_planes.at(index) = -glm::row(eyes.to_eye(index), 2);
        }
        glBindBufferBase(GL_UNIFORM_BUFFER, view_block, buffer_.id());
        glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
        glBindFramebuffer(GL_FRAMEBUFFER, eyes.framebuffer().id);
        glViewport(0, 0, eyes.framebuffer().size.x, eyes.framebuffer().size.y);
        (eyes.count() == 2 ? glEnable : glDisable)(GL_CLIP_DISTANCE0);
    }

private:
    /// Mirrors `t_View` in view.glsl.
    struct Block {
        std::array<glm::mat4, 2> to_clip{};
        std::array<glm::vec4, 2> eyes{};
        glm::vec3 centre{0};
        std::int32_t eye_count = 1;
        std::array<glm::vec4, 2> depth_planes{};
        alignas(16) glm::vec2 size{1};
        std::int32_t see_through = 0;
        std::int32_t behind_glass = 0;
    };

    gl::Buffer buffer_;
};

}  // namespace troupe::renderer
