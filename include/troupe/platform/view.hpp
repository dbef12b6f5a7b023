#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace troupe {

/// Names a GL framebuffer of the current context, without owning it. It is expected to have an
/// sRGB colour buffer and a depth buffer.
struct Framebuffer {
    unsigned id = 0;
    glm::ivec2 size{0};  ///< In pixels.
};

/// One picture to be drawn: a window has one, a headset has two.
struct View {
    glm::mat4 pose{1};        ///< From the eye's space, which looks along -Z, to the world's.
    glm::mat4 projection{1};  ///< From the eye's space to GL's clip space.
    Framebuffer framebuffer{};
};

}  // namespace troupe
