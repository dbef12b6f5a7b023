#pragma once

#include "platform/gl_object.hpp"

#include <troupe/core/compiler.hpp>
#include <troupe/platform/surface.hpp>

namespace troupe::platform {

/// A multisampled sRGB framebuffer. Windows also draw to a `RenderTarget`, because a window's
/// default framebuffer may not be sRGB, and cannot be read where the window is covered.
class TROUPE_API RenderTarget {
public:
    /// Throws `PlatformError` for a size that the driver cannot hold.
    RenderTarget(glm::ivec2 size, int samples, GLenum depth_format = GL_DEPTH_COMPONENT24);

    [[nodiscard]] Framebuffer framebuffer() const { return {.id = drawn_.id(), .size = size_}; }

    void bind() const;
    [[nodiscard]] Picture read() const;
    void copy_to_window() const;
    /// Averages the samples, and leaves the result bound for reading.
    Framebuffer resolve() const;

private:
    void blit(GLuint from, GLuint to) const;

    glm::ivec2 size_;
    gl::Renderbuffer color_;
    gl::Renderbuffer depth_;
    gl::Renderbuffer resolved_color_;
    gl::Framebuffer drawn_;
    gl::Framebuffer resolved_;
};

}  // namespace troupe::platform
