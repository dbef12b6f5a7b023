#pragma once

#include "playback.hpp"

#include <troupe/platform/window.hpp>

namespace troupe::editor {

/// Passes the window's events to a game, which sees the viewport as its whole window.
class GameInput {
public:
    void pass(Playback& playback, const Window::Event& event, glm::vec2 corner, glm::vec2 size,
              bool under_mouse);
    void pass(Playback& playback, const Window::Typed& typed) const;
    /// When the game loses the focus, everything that is held down is released.
    void set_focused(Playback& playback, bool focused);
    [[nodiscard]] bool focused() const { return focused_; }

private:
    bool focused_ = false;
    glm::vec2 told_size_{0};
};

}  // namespace troupe::editor
