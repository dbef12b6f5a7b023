// GLFW's snapshots are plain data, so these need no gamepad.

#include "platform/gamepads.hpp"

#include <doctest/doctest.h>

namespace troupe {
namespace {

using Events = std::vector<Window::Event>;

constexpr GLFWgamepadstate resting{.buttons = {}, .axes = {0, 0, 0, 0, -1, -1}};

GLFWgamepadstate pressing(int button, GLFWgamepadstate state = resting) {
    state.buttons[button] = GLFW_PRESS;
    return state;
}

GLFWgamepadstate moving(int axis, float value) {
    GLFWgamepadstate state = resting;
    state.axes[axis] = value;
    return state;
}

struct Couch {
    platform::InputQueue queue;
    platform::Gamepads pads;

    Couch() { queue.assume_focus(); }

    Events after(const platform::Gamepads::States& states) {
        pads.report(states, queue);
        return queue.take();
    }
};

template <class Event>
Event only(const Events& events) {
    REQUIRE(events.size() == 1);
    return std::get<Event>(events[0]);
}

TEST_CASE("each of a gamepad's buttons has its name") {
    const std::map<int, Button> names{
        {GLFW_GAMEPAD_BUTTON_A, Button::pad_a},
        {GLFW_GAMEPAD_BUTTON_B, Button::pad_b},
        {GLFW_GAMEPAD_BUTTON_X, Button::pad_x},
        {GLFW_GAMEPAD_BUTTON_Y, Button::pad_y},
        {GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, Button::pad_left_bumper},
        {GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, Button::pad_right_bumper},
        {GLFW_GAMEPAD_BUTTON_BACK, Button::pad_back},
        {GLFW_GAMEPAD_BUTTON_START, Button::pad_start},
        {GLFW_GAMEPAD_BUTTON_GUIDE, Button::pad_guide},
        {GLFW_GAMEPAD_BUTTON_LEFT_THUMB, Button::pad_left_stick},
        {GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, Button::pad_right_stick},
        {GLFW_GAMEPAD_BUTTON_DPAD_UP, Button::pad_dpad_up},
        {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, Button::pad_dpad_right},
        {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, Button::pad_dpad_down},
        {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, Button::pad_dpad_left},
    };
    for (const auto& [code, button] : names) {
        CHECK(only<Window::ButtonChanged>(Couch{}.after({{0, pressing(code)}})).button == button);
    }
}

TEST_CASE("each direction of a stick, and each trigger, goes from 0 to 1") {
    const std::map<PadAxis, GLFWgamepadstate> pushed{
        {PadAxis::pad_left_left, moving(GLFW_GAMEPAD_AXIS_LEFT_X, -0.75F)},
        {PadAxis::pad_left_right, moving(GLFW_GAMEPAD_AXIS_LEFT_X, 0.75F)},
        {PadAxis::pad_left_up, moving(GLFW_GAMEPAD_AXIS_LEFT_Y, -0.75F)},
        {PadAxis::pad_left_down, moving(GLFW_GAMEPAD_AXIS_LEFT_Y, 0.75F)},
        {PadAxis::pad_left_trigger, moving(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER, 0.5F)},
        {PadAxis::pad_right_left, moving(GLFW_GAMEPAD_AXIS_RIGHT_X, -0.75F)},
        {PadAxis::pad_right_right, moving(GLFW_GAMEPAD_AXIS_RIGHT_X, 0.75F)},
        {PadAxis::pad_right_up, moving(GLFW_GAMEPAD_AXIS_RIGHT_Y, -0.75F)},
        {PadAxis::pad_right_down, moving(GLFW_GAMEPAD_AXIS_RIGHT_Y, 0.75F)},
        {PadAxis::pad_right_trigger, moving(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER, 0.5F)},
    };
    for (const auto& [axis, state] : pushed) {
        const auto change = only<Window::AxisChanged>(Couch{}.after({{0, state}}));
        CHECK(change.axis == axis);
        CHECK(change.value == 0.75F);
    }
}

TEST_CASE_FIXTURE(Couch, "a gamepad at rest says nothing, even if its mapping lacks triggers") {
    CHECK(after({{0, resting}, {1, GLFWgamepadstate{}}}).empty());
}

TEST_CASE_FIXTURE(Couch, "two gamepads act as one") {
    const auto held = pressing(GLFW_GAMEPAD_BUTTON_A);
    CHECK(only<Window::ButtonChanged>(after({{0, held}, {3, resting}})).pressed);
    CHECK(after({{0, resting}, {3, held}}).empty());
    const auto release = only<Window::ButtonChanged>(after({{0, resting}, {3, resting}}));
    CHECK_FALSE(release.pressed);
    CHECK_FALSE(release.cancelled);
}

TEST_CASE_FIXTURE(Couch, "unplugging or losing focus cancels each held button and stick once") {
    platform::Gamepads::States states{
        {0, pressing(GLFW_GAMEPAD_BUTTON_A, moving(GLFW_GAMEPAD_AXIS_LEFT_Y, -1))}};
    after(states);
    std::size_t expected = 2;
    SUBCASE("unplugged") {
        states = {{1, resting}};
    }
    SUBCASE("unfocused") {
        queue.focus(false);
        ++expected;
    }
    const Events events = after(states);
    REQUIRE(events.size() == expected);
    CHECK_FALSE(std::get<Window::ButtonChanged>(events[0]).pressed);
    CHECK(std::get<Window::ButtonChanged>(events[0]).cancelled);
    CHECK(std::get<Window::AxisChanged>(events[1]).value == 0);
    CHECK(std::get<Window::AxisChanged>(events[1]).cancelled);
    CHECK(after(states).empty());
}

}  // namespace
}  // namespace troupe
