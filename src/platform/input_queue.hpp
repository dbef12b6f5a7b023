#pragma once

#include <troupe/platform/window.hpp>

#include <bitset>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::platform {

/// Turns what the window system reports into the events that `Window` promises.
class InputQueue {
public:
    void button(Button button, bool pressed);
    void pointer(glm::vec2 position);
    void scroll(glm::vec2 delta);
    void focus(bool focused);

    /// The pointer comes back somewhere else, and that jump is no movement.
    void pointer_left() { pointer_.reset(); }

    [[nodiscard]] std::vector<Window::Event> take() { return std::exchange(events_, {}); }

private:
    std::vector<Window::Event> events_;
    std::bitset<std::size_t{1} << (8 * sizeof(Button))> held_;
    std::optional<glm::vec2> pointer_;
};

}  // namespace troupe::platform
