#pragma once

// What devices tell `@input`. A window posts these, and an input file can send them with no window:
//
//     {"step": 3, "to": "@input", "send": "InputButton", "with": {"button": "space"}}
//
// A behaviour that wants them as they are listens to `@input`. This header needs only the core.

#include <troupe/core/describe.hpp>
#include <troupe/platform/button.hpp>

#include <glm/vec2.hpp>

#include <string>

namespace troupe {

struct InputButton {
    Button button = Button::space;
    bool pressed = true;
    bool cancelled = false;

    static void describe(MessageType<InputButton>& type) {
        type.name("InputButton")
            .doc("A key or a button went down or up.")
            .field("button", &InputButton::button)
            .field("pressed", &InputButton::pressed)
            .field("cancelled", &InputButton::cancelled,
                   {.doc = "Released by a loss of focus, or by unplugging"});
    }
};

struct InputText {
    std::string text{};

    static void describe(MessageType<InputText>& type) {
        type.name("InputText")
            .doc("The user typed text. A window sends one for each character.")
            .field("text", &InputText::text, {.doc = "By the user's keyboard layout"});
    }
};

struct InputAxis {
    PadAxis axis = PadAxis::pad_left_up;
    float value = 1;
    bool cancelled = false;

    static void describe(MessageType<InputAxis>& type) {
        type.name("InputAxis")
            .doc("A gamepad's stick or trigger moved. It stays there until the next such message.")
            .field("axis", &InputAxis::axis)
            .field("value", &InputAxis::value, {.doc = "Before the dead zone", .min = 0, .max = 1})
            .field("cancelled", &InputAxis::cancelled,
                   {.doc = "Let go by a loss of focus, or by unplugging"});
    }
};

struct InputPointer {
    glm::vec2 position{0};
    glm::vec2 delta{0};

    static void describe(MessageType<InputPointer>& type) {
        type.name("InputPointer")
            .doc("The mouse moved.")
            .field("position", &InputPointer::position,
                   {.doc = "From [0, 0] at the picture's top left to [1, 1] at its bottom right"})
            .field("delta", &InputPointer::delta, {.doc = "In pixels"});
    }
};

struct InputScroll {
    glm::vec2 delta{0};

    static void describe(MessageType<InputScroll>& type) {
        type.name("InputScroll")
            .doc("The mouse's wheel turned.")
            .field("delta", &InputScroll::delta, {.doc = "In notches; +Y is away from the user"});
    }
};

struct InputResize {
    glm::vec2 size{1280, 720};

    static void describe(MessageType<InputResize>& type) {
        type.name("InputResize")
            .doc("The picture has a new size.")
            .field("size", &InputResize::size, {.doc = "In pixels", .min = 1});
    }
};

struct InputReset {
    static void describe(MessageType<InputReset>& type) {
        type.name("InputReset")
            .doc(
                "Cancels all that is held. A window sends it as it takes over from a save or a "
                "replay.");
    }
};

struct InputFocus {
    bool focused = true;

    static void describe(MessageType<InputFocus>& type) {
        type.name("InputFocus")
            .doc("The window gained or lost the keyboard. Losing it cancels all that is held.")
            .field("focused", &InputFocus::focused);
    }
};

}  // namespace troupe
