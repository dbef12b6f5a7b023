#include "openxr/swapchain.hpp"

#include "xr/headset.hpp"

#include <chrono>

namespace troupe::openxr {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_wait = 10s;

XrResult enumerate_images(XrSwapchain swapchain, std::uint32_t capacity, std::uint32_t* count,
                          XrSwapchainImageOpenGLKHR* images) {
    return xrEnumerateSwapchainImages(swapchain, capacity, count,
                                      reinterpret_cast<XrSwapchainImageBaseHeader*>(images));
}

}  // namespace

void clear_gl_errors() {
    // The loop is bounded, because a lost context reports an error for ever.
    constexpr int kinds_of_error = 8;
    for (int left = kinds_of_error; left > 0 && glGetError() != GL_NO_ERROR; --left) {
    }
}

Swapchain::Swapchain(XrSession session, const GlBinding& context, Kind kind, GLenum format,
                     glm::ivec2 size)
    : context_{context}, kind_{kind}, size_{size} {
    auto info = blank<XrSwapchainCreateInfo>();
    info.usageFlags = XR_SWAPCHAIN_USAGE_SAMPLED_BIT |
                      (kind == Kind::color ? XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT
                                           : XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    info.format = format;
    info.width = size.x;
    info.height = size.y;
    info.sampleCount = info.faceCount = info.arraySize = info.mipCount = 1;
    context_.restore();
    clear_gl_errors();
    swapchain_ = create("xrCreateSwapchain", xrCreateSwapchain, xrDestroySwapchain, session, info);
    images_ = enumerate<XrSwapchainImageOpenGLKHR>("xrEnumerateSwapchainImages", enumerate_images,
                                                   swapchain_.get());
    context_.restore();
}

GLuint Swapchain::acquire() const {
    const auto acquiring = blank<XrSwapchainImageAcquireInfo>();
    std::uint32_t index = 0;
    check(xrAcquireSwapchainImage(swapchain_.get(), &acquiring, &index), "xrAcquireSwapchainImage");

    auto waiting = blank<XrSwapchainImageWaitInfo>();
    waiting.timeout = std::chrono::nanoseconds{1s}.count();
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    while (check(xrWaitSwapchainImage(swapchain_.get(), &waiting), "xrWaitSwapchainImage") ==
           XR_TIMEOUT_EXPIRED) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw xr::HeadsetLost{"the OpenXR runtime was lost (it gives no image to draw on)"};
        }
    }
    context_.restore();
    clear_gl_errors();
    return images_.at(index).image;
}

XrSwapchainSubImage Swapchain::fill(GLuint source, int left) const {
    const bool color = kind_ == Kind::color;
    const GLenum attachment = color ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT;
    const GLuint image = acquire();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, image, 0);
    glDrawBuffer(color ? attachment : GL_NONE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glBlitFramebuffer(left, 0, left + size_.x, size_.y, 0, 0, size_.x, size_.y,
                      color ? GL_COLOR_BUFFER_BIT : GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, GL_TEXTURE_2D, 0, 0);

    const auto releasing = blank<XrSwapchainImageReleaseInfo>();
    check(xrReleaseSwapchainImage(swapchain_.get(), &releasing), "xrReleaseSwapchainImage");
    return {swapchain_.get(), {{0, 0}, {size_.x, size_.y}}, 0};
}

}  // namespace troupe::openxr
