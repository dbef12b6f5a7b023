#pragma once

#include <troupe/platform/view.hpp>

#include <optional>
#include <string>

namespace troupe {

/// The render target that a frame loop passes, in `Frame::canvas`, to the subsystem that draws. The
/// canvas's GL context is current during the frame, and must also be current when the world is
/// destroyed.
struct Canvas {
    Framebuffer framebuffer{};
    /// How far the mouse was dragged, in pixels, and how far its wheel turned since the last frame.
    /// These move the view of a world that has no camera, and are never sent to the world itself.
    glm::vec2 dragged{0};
    float scrolled = 0;
    /// Set by the subsystem that drew the frame.
    bool drawn = false;
    /// Set by a subsystem that wants the mouse captured until the next frame.
    bool capture_mouse = false;
    /// True if the canvas is shown in a window, so the user has a keyboard and a mouse.
    bool in_window = false;
    /// If set, the frame is drawn to this view instead of `framebuffer`. The eye poses are in
    /// tracking space.
    std::optional<StereoView> stereo{};
    /// Set by a subsystem while the user is editing text, so that a paste brings `InputClipboard`.
    bool edits_text = false;
    /// Set by a subsystem to put text on the desktop's clipboard.
    std::optional<std::string> copied{};
    /// True if the world is just a model. The view then lights it, even if it has its own lights.
    bool shows_model = false;
};

}  // namespace troupe
