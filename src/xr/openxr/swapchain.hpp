#pragma once

#include "openxr/api.hpp"
#include "openxr/gl_binding.hpp"
#include "platform/gl_object.hpp"

#include <glm/vec2.hpp>

namespace troupe::openxr {

/// SteamVR leaves errors pending in the context, and may take one that it finds there for its own.
void forget_gl_errors();

/// One eye's colours or depths, as the runtime holds them.
class Swapchain {
public:
    enum class Kind : std::uint8_t { color, depth };

    Swapchain(XrSession session, const GlBinding& context, Kind kind, GLenum format,
              glm::ivec2 size);

    /// Fills the next image from a framebuffer, in which the picture starts `left` pixels in.
    XrSwapchainSubImage fill(GLuint source, int left) const;

private:
    [[nodiscard]] GLuint acquire() const;

    const GlBinding& context_;
    Kind kind_;
    glm::ivec2 size_;
    Handle<XrSwapchain> swapchain_;
    std::vector<XrSwapchainImageOpenGLKHR> images_;
    gl::Framebuffer framebuffer_;
};

}  // namespace troupe::openxr
