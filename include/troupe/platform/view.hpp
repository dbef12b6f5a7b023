#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <array>

namespace troupe {

/// A non-owning handle to a GL framebuffer of the current context. The framebuffer should have an
/// sRGB colour buffer and a depth buffer.
struct Framebuffer {
    unsigned id = 0;
    glm::ivec2 size{0};  ///< In pixels.
};

/// One picture to be drawn.
struct View {
    glm::mat4 pose{1};        ///< From eye space, which looks along -Z, to world space.
    glm::mat4 projection{1};  ///< From eye space to GL's clip space.
    Framebuffer framebuffer{};
};

/// One eye's pose and projection, with the same conventions as `View`.
struct Eye {
    glm::mat4 pose{1};
    glm::mat4 projection{1};
};

/// A headset's two pictures, drawn in one pass: the left eye's in the left half of the framebuffer,
/// and the right eye's in the right half.
struct StereoView {
    std::array<Eye, 2> eyes{};
    Framebuffer framebuffer{};
    /// If true, pixels where nothing is drawn stay transparent black. Alpha is premultiplied.
    bool see_through = false;
};

}  // namespace troupe
