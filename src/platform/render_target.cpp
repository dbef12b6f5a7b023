#include "platform/render_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::platform {
namespace {

int driver_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void attach(const gl::Renderbuffer& buffer, GLenum attachment, GLenum format, glm::ivec2 size,
            int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.id());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.id());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw PlatformError{fmt::format(
            "the graphics driver has no room for a picture of {}x{} pixels", size.x, size.y)};
    }
}

}  // namespace

RenderTarget::RenderTarget(glm::ivec2 size, int samples, GLenum depth_format) : size_{size} {
    const int largest = driver_limit(GL_MAX_RENDERBUFFER_SIZE);
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest) {
        throw PlatformError{fmt::format("cannot draw {}x{} pixels: each side must be from 1 to {}",
                                        size.x, size.y, largest)};
    }
    // GL treats a sample count of 1 as multisampled, so pass 0 for a single sample.
    samples = samples > 1 ? std::min(samples, driver_limit(GL_MAX_SAMPLES)) : 0;

    glBindFramebuffer(GL_FRAMEBUFFER, resolved_.id());
    attach(resolved_color_, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, size, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    attach(color_, GL_COLOR_ATTACHMENT0, GL_SRGB8_ALPHA8, size, samples);
    attach(depth_, GL_DEPTH_ATTACHMENT, depth_format, size, samples);

    bind();
    constexpr std::array<float, 4> black{0, 0, 0, 1};
    constexpr float farthest = 1;
    glClearBufferfv(GL_COLOR, 0, black.data());
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_.id());
    glViewport(0, 0, size_.x, size_.y);
    glEnable(GL_FRAMEBUFFER_SRGB);
}

Picture RenderTarget::read() const {
    resolve();
    Picture picture{.size = size_};
    picture.pixels.resize(static_cast<std::size_t>(size_.x) * size_.y);
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    bind();

    const auto row = [&](std::ptrdiff_t y) { return picture.pixels.begin() + y * size_.x; };
    for (int y = 0; y < size_.y / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(size_.y - 1 - y));
    }
    return picture;
}

void RenderTarget::copy_to_window() const {
    resolve();
    blit(resolved_.id(), 0);
    bind();
}

Framebuffer RenderTarget::resolve() const {
    glEnable(GL_FRAMEBUFFER_SRGB);
    blit(drawn_.id(), resolved_.id());
    // Later blits copy the bytes without sRGB conversion.
    glDisable(GL_FRAMEBUFFER_SRGB);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_.id());
    return {.id = resolved_.id(), .size = size_};
}

void RenderTarget::blit(GLuint from, GLuint to) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

}  // namespace troupe::platform
