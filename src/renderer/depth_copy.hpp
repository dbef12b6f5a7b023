#pragma once

#include "platform/gl_object.hpp"

#include <troupe/platform/view.hpp>

namespace troupe::renderer {

/// A copy of a framebuffer's depths, which a shader can read while it draws to that framebuffer.
class DepthCopy {
public:
    /// `source` must be bound, and is bound again afterwards. Returns false if it has no depths.
    [[nodiscard]] bool take(const Framebuffer& source);
    [[nodiscard]] GLuint texture() const { return texture_.id(); }

private:
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    glm::ivec2 size_{0};
    GLenum format_ = GL_NONE;
};

}  // namespace troupe::renderer
