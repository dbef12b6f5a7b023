#include "input_queue.hpp"

namespace troupe::platform {

std::vector<Window::Event> without_text(const std::vector<Window::EventOrText>& all) {
    std::vector<Window::Event> events;
    for (const Window::EventOrText& each : all) {
        if (const auto* event = std::get_if<Window::Event>(&each)) {
            events.push_back(*event);
        }
    }
    return events;
}

void InputQueue::button(Button button, bool pressed, bool cancelled) {
    const auto index = static_cast<std::size_t>(button);
    if (held_[index] != pressed) {
        held_[index] = pressed;
        events_.emplace_back(Window::ButtonChanged{
            .button = button, .pressed = pressed, .cancelled = cancelled && !pressed});
    }
}

void InputQueue::axis(PadAxis axis, float value, bool cancelled) {
    const float before = std::exchange(axes_[static_cast<std::size_t>(axis)], value);
    if (value != before) {
        events_.emplace_back(Window::AxisChanged{
            .axis = axis, .value = value, .cancelled = cancelled && value < before});
    }
}

void InputQueue::pointer(glm::vec2 position) {
    glm::vec2 delta = position - pointer_.value_or(position);
    pointer_ = position;
    // Merge consecutive moves, because a gaming mouse reports a thousand times a second.
    const auto* last = events_.empty() ? nullptr : std::get_if<Window::Event>(&events_.back());
    if (const auto* moved = std::get_if<Window::PointerMoved>(last)) {
        delta += moved->delta;
        events_.pop_back();
    }
    events_.emplace_back(Window::PointerMoved{.position = position, .delta = delta});
}

void InputQueue::scroll(glm::vec2 delta) {
    events_.emplace_back(Window::Scrolled{.delta = delta});
}

void InputQueue::focus(bool focused) {
    focused_ = focused;
    if (!focused) {
        for (std::size_t index = 0; index < held_.size(); ++index) {
            button(static_cast<Button>(index), false, true);
        }
        for (std::size_t index = 0; index < axes_.size(); ++index) {
            axis(static_cast<PadAxis>(index), 0, true);
        }
    }
    events_.emplace_back(Window::FocusChanged{.focused = focused});
}

}  // namespace troupe::platform
