#pragma once

#include <troupe/platform/view.hpp>

#include <optional>

namespace troupe {

/// What a frame loop hands to whichever subsystem draws, in `Frame::canvas`. Its GL context is
/// current during the frame, and must be so again when the world is destroyed.
struct Canvas {
    Framebuffer framebuffer{};
    /// How far the mouse was dragged since the last frame, in pixels, and its wheel turned. They
    /// move the view of a world with no camera, and never reach the world itself.
    glm::vec2 dragged{0};
    float scrolled = 0;
    /// Set by whoever drew.
    bool drawn = false;
    /// Set by whoever wants the mouse captured until the next frame.
    bool capture_mouse = false;
    /// Someone sits before it with a keyboard and a mouse.
    bool in_window = false;
    /// If there is one, it is drawn in place of `framebuffer`. Its poses are in the tracking space.
    std::optional<StereoView> stereo{};
};

}  // namespace troupe
