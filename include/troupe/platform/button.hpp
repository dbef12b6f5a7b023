#pragma once

#include <cstdint>

namespace troupe {

// clang-format off
/// A key or a mouse button. A key is named by its place on a US keyboard, whatever the layout, so
/// `w`, `a`, `s` and `d` always lie together. This header needs no library and no display.
enum class Button : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, digit_0,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, f1, f2, f3,
    f4, f5, f6, f7, f8, f9, f10, f11, f12, keypad_0, keypad_1, keypad_2, keypad_3, keypad_4,
    keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, space, enter, escape, tab, backspace,
    insert, delete_forward, home, end, page_up, page_down, left, right, up, down, left_shift,
    right_shift, left_control, right_control, left_alt, right_alt, left_super, right_super,
    caps_lock, minus, equal, comma, period, slash, backslash, semicolon, apostrophe, grave,
    left_bracket, right_bracket, keypad_add, keypad_subtract, keypad_multiply, keypad_divide,
    keypad_decimal, keypad_enter, mouse_left, mouse_right, mouse_middle, mouse_back,
    mouse_forward,
};
// clang-format on

}  // namespace troupe
