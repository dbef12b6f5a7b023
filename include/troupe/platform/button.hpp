#pragma once

#include <cstdint>

namespace troupe {

// clang-format off
/// A key, or a button of the mouse or a gamepad. A key is named by its position on a US keyboard,
/// whatever the user's layout, so `w`, `a`, `s` and `d` are always adjacent. A gamepad button is
/// named by its position on an Xbox controller. This header needs no library and no display.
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
    mouse_forward, pad_a, pad_b, pad_x, pad_y, pad_left_bumper, pad_right_bumper, pad_back,
    pad_start, pad_guide, pad_left_stick, pad_right_stick, pad_dpad_up, pad_dpad_right,
    pad_dpad_down, pad_dpad_left,
};

/// One direction of a gamepad's stick, or a trigger. Values run from 0, at rest, to 1.
enum class PadAxis : std::uint8_t {
    pad_left_left, pad_left_right, pad_left_up, pad_left_down,
    pad_right_left, pad_right_right, pad_right_up, pad_right_down,
    pad_left_trigger, pad_right_trigger,
};
// clang-format on

}  // namespace troupe
