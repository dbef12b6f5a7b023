#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/platform/view.hpp>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec2.hpp>

#include <memory>
#include <stdexcept>
#include <vector>

namespace troupe {

namespace platform {
class RenderTarget;
class Context;
}  // namespace platform

/// Thrown if there is no display, OpenGL 4.1 is unavailable, or the framebuffer is too large. The
/// message gives the cause.
class TROUPE_API PlatformError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A picture in 8-bit sRGB with alpha, top row first.
struct Picture {
    glm::ivec2 size{0};
    std::vector<glm::u8vec4> pixels{};
};

/// An OpenGL 4.1 core context and an sRGB framebuffer with depth. The same GL calls produce the
/// same pixels in a `Window` and an `Offscreen`. A new surface is current on the thread that
/// created it, and must be used on that thread only.
class TROUPE_API Surface {
public:
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    /// Makes the GL context current, and binds the framebuffer with a viewport that fills it.
    void make_current();

    /// The framebuffer to draw to. It is replaced when a window is resized.
    [[nodiscard]] Framebuffer framebuffer() const;

    /// Reads back the framebuffer's pixels. Makes the surface current.
    [[nodiscard]] Picture read();

protected:
    Surface(std::unique_ptr<platform::Context> context, glm::ivec2 size, int samples);
    ~Surface();

private:
    friend class Window;

    std::unique_ptr<platform::Context> context_;
    std::unique_ptr<platform::RenderTarget> target_;
};

struct OffscreenOptions {
    glm::ivec2 size{1280, 720};
    int samples = 4;  ///< Samples per pixel, clamped to the driver's maximum.
};

/// A surface that uses EGL, and so needs no display. It uses a GPU if one is available.
class TROUPE_API Offscreen final : public Surface {
public:
    /// Throws `PlatformError`.
    explicit Offscreen(const OffscreenOptions& options = {});
};

}  // namespace troupe
