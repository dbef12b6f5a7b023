#pragma once

#include "openxr/api.hpp"
#include "openxr/gl_binding.hpp"
#include "platform/gl_object.hpp"

#include <glm/vec2.hpp>

namespace troupe::openxr {

/// SteamVR leaves GL errors pending in the context, and may mistake a pending error for its own.
void clear_gl_errors();

/// The runtime's colour or depth images for one eye.
class Swapchain {
public:
    enum class Kind : std::uint8_t { color, depth };

    Swapchain(XrSession session, const GlBinding& context, Kind kind, GLenum format,
              glm::ivec2 size);

    /// Copies to the next image from the framebuffer `source`, starting at x = `left`.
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
