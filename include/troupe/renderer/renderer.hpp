#pragma once

#include <troupe/platform/view.hpp>
#include <troupe/visuals/draw_list.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

/// What drawing one view took.
struct DrawCost {
    std::size_t draw_calls = 0;  ///< With those for shadows and the sky.
    std::size_t instances = 0;   ///< Those left after culling.
    std::size_t uploaded_bytes = 0;
};

/// Draws with OpenGL 4.1. It belongs to the context that is current when it is made, which must be
/// current whenever it draws, and when it is destroyed.
class Renderer {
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
    /// from over the viewer's shoulder. It sets the GL state that it needs, and does not put it
    /// back. Throws `Error` if a label's font cannot be loaded, and `PlatformError` if the driver
    /// refuses one of Troupe's own shaders.
    DrawCost draw(const DrawList& list, const View& view);
    /// Draws both eyes with the calls of one. Signs on screen hang before the eyes.
    DrawCost draw_stereo(const DrawList& list, const StereoView& view);

    /// Why the driver refused users' shaders since the last call: "file:line: what". Each is told
    /// once, and what it should have shaded is magenta.
    [[nodiscard]] std::vector<std::string> take_faults();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace troupe
