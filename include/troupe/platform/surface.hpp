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

/// There is no display, or no OpenGL 4.1, or the picture is too large. The text says which.
class TROUPE_API PlatformError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A picture in 8-bit sRGB with alpha, top row first.
struct Picture {
    glm::ivec2 size{0};
    std::vector<glm::u8vec4> pixels{};
};

/// Something to draw on: an OpenGL 4.1 core context and an sRGB framebuffer with depth.
/// A `Window` and an `Offscreen` hold the same pixels after the same calls.
/// A new surface is current on the thread that made it, and is used on that thread only.
class TROUPE_API Surface {
public:
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;

    /// Makes this the context of GL calls, and binds the framebuffer with a viewport that fills it.
    void make_current();

    /// Where to draw. It changes when a window is resized.
    [[nodiscard]] Framebuffer framebuffer() const;

    /// What has been drawn. Makes the surface current.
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
    int samples = 4;  ///< Per pixel, or as many as the driver has.
};

/// A surface that needs no display, through EGL. It uses a GPU if there is one.
class TROUPE_API Offscreen final : public Surface {
public:
    /// Throws `PlatformError`.
    explicit Offscreen(const OffscreenOptions& options = {});
};

}  // namespace troupe
