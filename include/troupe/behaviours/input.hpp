#pragma once

// A scene gives names to buttons, and its actors hear of the names:
//
//     "subsystems": { "input": { "actions": { "fire": ["space", "mouse_left"] } } },
//     ...
//     "wires": [{ "on": "Action", "when": { "name": "fire", "pressed": true },
//                 "to": ".", "send": "Fire" }]

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/core/subsystem.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Broadcast when the first of an action's buttons goes down, and when the last comes up.
struct Action {
    std::string name{};
    bool pressed = false;
    /// How strongly: for a button, 1 or 0.
    float value = 0;
    /// It ended because focus was lost, so a thing done on release should not be done.
    bool cancelled = false;

    static void describe(MessageType<Action>& type);
};

/// The subsystem `@input`. It needs no display. What it says changes only in the input phase.
class Input : public Subsystem {
public:
    /// The buttons of each action.
    std::map<std::string, std::vector<Button>> actions;

    static void describe(BehaviourType<Input>& type);

    [[nodiscard]] bool held(Button button) const;
    /// The value of the last `Action` of that name; 0 if there has been none.
    [[nodiscard]] float value(std::string_view action) const;
    /// The position of the last `InputPointer`.
    [[nodiscard]] glm::vec2 pointer() const { return pointer_; }

private:
    void change_button(const InputButton& change);
    void move_pointer(const InputPointer& move);
    void change_focus(const InputFocus& change);
    void announce_actions(bool cancelled);

    std::vector<Button> held_;
    std::vector<std::string> active_;
    glm::vec2 pointer_{0};
};

}  // namespace troupe
