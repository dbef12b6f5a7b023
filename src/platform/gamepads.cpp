#include "gamepads.hpp"

#include <algorithm>

namespace troupe::platform {
namespace {

static_assert(static_cast<int>(Button::pad_dpad_left) - static_cast<int>(Button::pad_a) ==
              GLFW_GAMEPAD_BUTTON_LAST);

/// GLFW's triggers rest at -1, but a trigger that the gamepad's mapping lacks reads exactly 0.
float trigger_value(float trigger) {
    return trigger == 0 ? 0 : (trigger + 1) / 2;
}

/// Returns values in `PadAxis` order. A direction's value is negative while the stick is pushed the
/// opposite way. GLFW's Y points down.
std::array<float, pad_axis_count> axes_of(const GLFWgamepadstate& state) {
    const float left_x = state.axes[GLFW_GAMEPAD_AXIS_LEFT_X];
    const float left_y = state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y];
    const float right_x = state.axes[GLFW_GAMEPAD_AXIS_RIGHT_X];
    const float right_y = state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y];
    const float left_pull = trigger_value(state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER]);
    const float right_pull = trigger_value(state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER]);
    return {-left_x, left_x,   -left_y, left_y,    -right_x,
            right_x, -right_y, right_y, left_pull, right_pull};
}

}  // namespace

Gamepads::States Gamepads::read() {
    States states;
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (GLFWgamepadstate state{}; glfwGetGamepadState(joystick, &state) == GLFW_TRUE) {
            states.emplace(joystick, state);
        }
    }
    return states;
}

void Gamepads::report(const States& states, InputQueue& queue) {
    const bool unplugged =
        std::ranges::any_of(before_, [&](const auto& pad) { return !states.contains(pad.first); });
    before_ = states;
    if (!queue.focused()) {
        return;
    }
    for (int code = 0; code <= GLFW_GAMEPAD_BUTTON_LAST; ++code) {
        const bool pressed = std::ranges::any_of(
            states, [code](const auto& pad) { return pad.second.buttons[code] == GLFW_PRESS; });
        queue.button(static_cast<Button>(static_cast<int>(Button::pad_a) + code), pressed,
                     unplugged);
    }
    for (std::size_t index = 0; index < pad_axis_count; ++index) {
        float value = 0;
        for (const auto& [joystick, state] : states) {
            value = std::max(value, axes_of(state)[index]);
        }
        queue.axis(static_cast<PadAxis>(index), std::min(value, 1.0F), unplugged);
    }
}

}  // namespace troupe::platform
