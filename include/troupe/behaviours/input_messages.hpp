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
                   {.doc = "True if released because focus was lost or the device was unplugged"});
    }
};

struct InputText {
    std::string text{};

    static void describe(MessageType<InputText>& type) {
        type.name("InputText")
            .doc("The user typed text. A window sends one message for each character.")
            .field("text", &InputText::text,
                   {.doc = "The text, as the user's keyboard layout produces it"});
    }
};

struct InputClipboard {
    std::string text{};

    static void describe(MessageType<InputClipboard>& type) {
        type.name("InputClipboard")
            .doc(
                "What the next paste inserts. A window sends it just before Ctrl+V in a TextField.")
            .field("text", &InputClipboard::text);
    }
};

struct InputAxis {
    PadAxis axis = PadAxis::pad_left_up;
    float value = 1;
    bool cancelled = false;

    static void describe(MessageType<InputAxis>& type) {
        type.name("InputAxis")
            .doc(
                "A gamepad's stick or trigger moved. The axis keeps this value until its next "
                "InputAxis.")
            .field("axis", &InputAxis::axis)
            .field("value", &InputAxis::value,
                   {.doc = "The raw value, before the dead zone is applied", .min = 0, .max = 1})
            .field("cancelled", &InputAxis::cancelled,
                   {.doc = "True if released because focus was lost or the gamepad was unplugged"});
    }
};

struct InputPointer {
    glm::vec2 position{0};
    glm::vec2 delta{0};

    static void describe(MessageType<InputPointer>& type) {
        type.name("InputPointer")
            .doc("The mouse moved.")
            .field("position", &InputPointer::position,
                   {.doc = "From [0, 0] at the view's top left to [1, 1] at its bottom right"})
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
            .doc("The window's view has a new size.")
            .field("size", &InputResize::size, {.doc = "In pixels", .min = 1});
    }
};

struct InputReset {
    static void describe(MessageType<InputReset>& type) {
        type.name("InputReset")
            .doc(
                "Cancels every held input. A window sends this when it takes over from a save or a "
                "replay.");
    }
};

struct InputFocus {
    bool focused = true;

    static void describe(MessageType<InputFocus>& type) {
        type.name("InputFocus")
            .doc("The window gained or lost keyboard focus. Losing focus cancels every held input.")
            .field("focused", &InputFocus::focused);
    }
};

}  // namespace troupe
