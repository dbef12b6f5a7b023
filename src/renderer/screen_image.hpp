#pragma once

#include "platform/gl_object.hpp"

#include <troupe/platform/view.hpp>

namespace troupe::renderer {

struct PixelFormat {
    GLenum internal = GL_NONE;
    GLenum layout = GL_RGBA;
    GLenum type = GL_FLOAT;

    [[nodiscard]] bool is_depth() const {
        return layout == GL_DEPTH_COMPONENT || layout == GL_DEPTH_STENCIL;
    }
    bool operator==(const PixelFormat&) const = default;
};

inline constexpr PixelFormat plain_depths{GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT};

/// GL copies depths, and resolves samples, only between buffers of the same format. `source` must
/// be bound. The depth format is `GL_NONE` if there are no depths.
[[nodiscard]] PixelFormat color_format_of(const Framebuffer& source);
[[nodiscard]] PixelFormat depth_format_of(const Framebuffer& source);

/// Copies between framebuffers of one size, and leaves `source` bound.
void blit(const Framebuffer& source, const Framebuffer& target, GLbitfield buffers);

/// A texture of colours or depths that can be drawn to.
class ScreenImage {
public:
    /// Keeps the pixels if the size and the format are as before. It may bind its own framebuffer.
    void fit(glm::ivec2 size, PixelFormat format);

    /// A shader can read a copy while it draws to the source. `source` must be bound, and is bound
    /// again afterwards. `copy_depths` returns false if it has no depths.
    void copy_colors(const Framebuffer& source);
    [[nodiscard]] bool copy_depths(const Framebuffer& source);

    /// Lets drawing to these colours test and write the depths of that texture, or of none.
    void attach_depths(GLuint depths) const;
    /// Makes the mipmaps, and lets them be read.
    void make_mipmaps() const;

    [[nodiscard]] Framebuffer framebuffer() const { return {framebuffer_.id(), size_}; }
    [[nodiscard]] GLuint texture() const { return texture_.id(); }

private:
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    glm::ivec2 size_{0};
    PixelFormat format_;
};

}  // namespace troupe::renderer
