#pragma once

#include "playback.hpp"

#include <troupe/platform/window.hpp>

namespace troupe::editor {

/// Hands the window's events to a game, for which the viewport is the whole window.
class GameInput {
public:
    void pass(Playback& playback, const Window::Event& event, glm::vec2 corner, glm::vec2 size,
              bool under_mouse);
    void pass(Playback& playback, const Window::Typed& typed) const;
    /// Losing the keys lets go of all that is held.
    void set_focused(Playback& playback, bool focused);
    [[nodiscard]] bool focused() const { return focused_; }

private:
    bool focused_ = false;
    glm::vec2 told_size_{0};
};

}  // namespace troupe::editor
