#include "glfw_buttons.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace troupe::platform {
namespace {

/// A range of codes that are consecutive both in GLFW and in `Button`.
struct Run {
    int first_code;
    Button first_button;
    int length = 1;
};

constexpr auto key_runs = std::to_array<Run>({
    {GLFW_KEY_A, Button::a, 26},
    {GLFW_KEY_0, Button::digit_0, 10},
    {GLFW_KEY_F1, Button::f1, 12},
    {GLFW_KEY_KP_0, Button::keypad_0, 10},
    {GLFW_KEY_SPACE, Button::space},
    {GLFW_KEY_ENTER, Button::enter},
    {GLFW_KEY_ESCAPE, Button::escape},
    {GLFW_KEY_TAB, Button::tab},
    {GLFW_KEY_BACKSPACE, Button::backspace},
    {GLFW_KEY_INSERT, Button::insert},
    {GLFW_KEY_DELETE, Button::delete_forward},
    {GLFW_KEY_HOME, Button::home},
    {GLFW_KEY_END, Button::end},
    {GLFW_KEY_PAGE_UP, Button::page_up},
    {GLFW_KEY_PAGE_DOWN, Button::page_down},
    {GLFW_KEY_LEFT, Button::left},
    {GLFW_KEY_RIGHT, Button::right},
    {GLFW_KEY_UP, Button::up},
    {GLFW_KEY_DOWN, Button::down},
    {GLFW_KEY_LEFT_SHIFT, Button::left_shift},
    {GLFW_KEY_RIGHT_SHIFT, Button::right_shift},
    {GLFW_KEY_LEFT_CONTROL, Button::left_control},
    {GLFW_KEY_RIGHT_CONTROL, Button::right_control},
    {GLFW_KEY_LEFT_ALT, Button::left_alt},
    {GLFW_KEY_RIGHT_ALT, Button::right_alt},
    {GLFW_KEY_LEFT_SUPER, Button::left_super},
    {GLFW_KEY_RIGHT_SUPER, Button::right_super},
    {GLFW_KEY_CAPS_LOCK, Button::caps_lock},
    {GLFW_KEY_MINUS, Button::minus},
    {GLFW_KEY_EQUAL, Button::equal},
    {GLFW_KEY_COMMA, Button::comma},
    {GLFW_KEY_PERIOD, Button::period},
    {GLFW_KEY_SLASH, Button::slash},
    {GLFW_KEY_BACKSLASH, Button::backslash},
    {GLFW_KEY_SEMICOLON, Button::semicolon},
    {GLFW_KEY_APOSTROPHE, Button::apostrophe},
    {GLFW_KEY_GRAVE_ACCENT, Button::grave},
    {GLFW_KEY_LEFT_BRACKET, Button::left_bracket},
    {GLFW_KEY_RIGHT_BRACKET, Button::right_bracket},
    {GLFW_KEY_KP_ADD, Button::keypad_add},
    {GLFW_KEY_KP_SUBTRACT, Button::keypad_subtract},
    {GLFW_KEY_KP_MULTIPLY, Button::keypad_multiply},
    {GLFW_KEY_KP_DIVIDE, Button::keypad_divide},
    {GLFW_KEY_KP_DECIMAL, Button::keypad_decimal},
    {GLFW_KEY_KP_ENTER, Button::keypad_enter},
});

constexpr Run mouse_run{GLFW_MOUSE_BUTTON_LEFT, Button::mouse_left, 5};

std::optional<Button> find_in(const Run& run, int code) {
    const int offset = code - run.first_code;
    if (offset < 0 || offset >= run.length) {
        return std::nullopt;
    }
    return static_cast<Button>(static_cast<int>(run.first_button) + offset);
}

}  // namespace

std::optional<Button> button_of_key(int code) {
    for (const Run& run : key_runs) {
        if (const auto button = find_in(run, code)) {
            return button;
        }
    }
    return std::nullopt;
}

std::optional<Button> button_of_mouse(int code) {
    return find_in(mouse_run, code);
}

}  // namespace troupe::platform
