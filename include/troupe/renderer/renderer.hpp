#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/platform/view.hpp>
#include <troupe/visuals/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

/// The cost of drawing one view.
struct DrawCost {
    std::size_t draw_calls = 0;  ///< Includes the calls for shadows and the sky.
    /// The instances left after culling. Those that are left to the GPU to cull all count.
    std::size_t instances = 0;
    std::size_t uploaded_bytes = 0;
};

/// Draws with OpenGL 4.1. A renderer belongs to the context that is current when it is made. That
/// context must be current whenever the renderer draws, and when it is destroyed.
class TROUPE_API Renderer {
public:
    using GlFunction = void (*)();
    /// Gives a function by its name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
    using GlLoader = GlFunction (*)(const char* name);

    /// For the context of a `Window` or an `Offscreen`.
    Renderer();
    /// For a context that the program made. Throws `PlatformError` if none is current, or if it is
    /// older than OpenGL 4.1.
    explicit Renderer(GlLoader loader);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Clears the view's framebuffer and draws into it. A list with no lights and no sky is lit
    /// by a studio, and from over the viewer's shoulder. Sets the GL state that it needs, and does
    /// not restore the old state. Throws `PlatformError` if the driver refuses one of Troupe's own
    /// shaders.
    DrawCost draw(const DrawList& list, const View& view);
    /// Draws both eyes with the draw calls of one eye. On-screen signs float in front of the eyes.
    DrawCost draw_stereo(const DrawList& list, const StereoView& view);

    /// The driver's errors for users' shaders since the last call, as "file:line: what". Each error
    /// is reported once, and the surfaces of a failed shader are drawn magenta.
    [[nodiscard]] std::vector<std::string> take_faults();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace troupe
