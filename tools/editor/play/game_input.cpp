#include "game_input.hpp"
#include "base/unicode.hpp"

#include <troupe/behaviours/input_messages.hpp>

namespace troupe::editor {

void GameInput::set_focused(Playback& playback, bool focused) {
    if (std::exchange(focused_, focused) != focused) {
        playback.tell_input(InputFocus{focused});
        told_size_ = {};
    }
}

void GameInput::pass(Playback& playback, const Window::Event& event, glm::vec2 corner,
                     glm::vec2 size, bool under_mouse) {
    if (!focused_) {
        return;
    }
    if (std::exchange(told_size_, size) != size) {
        playback.tell_input(InputResize{size});
    }
    if (const auto* change = std::get_if<Window::ButtonChanged>(&event)) {
        const Button button = change->button;
        const bool of_mouse = button >= Button::mouse_left && button <= Button::mouse_forward;
        const bool plays = button >= Button::f5 && button <= Button::f8;
        if (!plays && (under_mouse || !of_mouse || !change->pressed)) {
            playback.tell_input(InputButton{button, change->pressed, change->cancelled});
        }
    } else if (const auto* axis = std::get_if<Window::AxisChanged>(&event)) {
        playback.tell_input(InputAxis{axis->axis, axis->value, axis->cancelled});
    } else if (const auto* focus = std::get_if<Window::FocusChanged>(&event)) {
        playback.tell_input(InputFocus{focus->focused});
    } else if (!under_mouse) {
        return;
    } else if (const auto* moved = std::get_if<Window::PointerMoved>(&event)) {
        playback.tell_input(InputPointer{(moved->position - corner) / size, moved->delta});
    } else if (const auto* scrolled = std::get_if<Window::Scrolled>(&event)) {
        playback.tell_input(InputScroll{scrolled->delta});
    }
}

void GameInput::pass(Playback& playback, const Window::Typed& typed) const {
    if (focused_) {
        playback.tell_input(InputText{base::to_utf8(typed.character)});
    }
}

}  // namespace troupe::editor
