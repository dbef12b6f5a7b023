#include "input_queue.hpp"

namespace troupe::platform {

void InputQueue::button(Button button, bool pressed) {
    const auto index = static_cast<std::size_t>(button);
    if (held_[index] != pressed) {
        held_[index] = pressed;
        events_.emplace_back(Window::ButtonChanged{.button = button, .pressed = pressed});
    }
}

void InputQueue::pointer(glm::vec2 position) {
    glm::vec2 delta = position - pointer_.value_or(position);
    pointer_ = position;
    // A gaming mouse reports a thousand times a second.
    if (!events_.empty() && std::holds_alternative<Window::PointerMoved>(events_.back())) {
        delta += std::get<Window::PointerMoved>(events_.back()).delta;
        events_.pop_back();
    }
    events_.emplace_back(Window::PointerMoved{.position = position, .delta = delta});
}

void InputQueue::scroll(glm::vec2 delta) {
    events_.emplace_back(Window::Scrolled{.delta = delta});
}

void InputQueue::focus(bool focused) {
    for (std::size_t index = 0; index < held_.size() && !focused; ++index) {
        if (held_[index]) {
            held_[index] = false;
            events_.emplace_back(
                Window::ButtonChanged{.button = static_cast<Button>(index), .cancelled = true});
        }
    }
    events_.emplace_back(Window::FocusChanged{.focused = focused});
}

}  // namespace troupe::platform
