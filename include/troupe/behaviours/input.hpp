#pragma once

// A scene gives names to keys, buttons and sticks, and its actors hear of the names:
//
//     "subsystems": { "input": { "actions": { "fire": ["space", "mouse_left", "pad_a"] } } },
//     ...
//     "wires": [{ "on": "Action", "when": { "name": "fire", "pressed": true },
//                 "to": ".", "send": "Fire" }]

#include <troupe/behaviours/input_messages.hpp>
#include <troupe/behaviours/input_source.hpp>
#include <troupe/core/subsystem.hpp>
#include <troupe/ext/hooks.hpp>

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

struct GameLoaded;

/// Broadcast when the first of an action's sources is pressed, and when the last is released.
/// A stick that moves in between sends none: `Input::value` follows it.
struct TROUPE_API Action {
    std::string name{};
    bool pressed = false;
    /// How strongly: for a button, 1 or 0.
    float value = 0;
    /// Focus was lost, a gamepad was unplugged, or the action's context was cut off. So a thing
    /// done on release should not be done.
    bool cancelled = false;

    static void describe(MessageType<Action>& type);
};

/// Broadcast for each `InputText` that reaches `@input`, as `Action` is for buttons.
struct TROUPE_API TextTyped {
    /// UTF-8, and never empty.
    std::string text{};

    static void describe(MessageType<TextTyped>& type);
};

/// A group of actions that are switched on and off together.
struct TROUPE_API InputContext {
    std::vector<std::string> actions{};
    bool active = true;
    /// Whether the actions are delivered while the world is paused.
    bool in_pause = false;

    static void describe(StructType<InputContext>& type);
};

/// Send it to `@input`.
struct TROUPE_API SetContext {
    std::string name{};
    bool active = true;

    static void describe(MessageType<SetContext>& type);
};

/// The subsystem `@input`. It needs no display. What it says of the devices changes only in the
/// input phase.
class TROUPE_API Input : public Subsystem {
public:
    /// The sources of each action.
    std::map<std::string, std::vector<InputSource>> actions;
    /// An action in no context is always delivered. One in several needs only one of them.
    std::map<std::string, InputContext> contexts;
    /// The share of a stick's or trigger's travel that counts as rest.
    float dead_zone = 0.2F;
    /// The movement of the mouse, in pixels per second, that gives a value of 1.
    float mouse_speed = 1000;
    /// Hides the mouse and holds it in the window. Escape frees it, and a click takes it again.
    bool capture_mouse = false;

    static void describe(BehaviourType<Input>& type);

    void start() override;
    void phase(Phase phase, float dt) override;
    void frame(const Frame& frame) override;

    [[nodiscard]] bool held(Button button) const;
    /// That of the action's strongest source, or 0 while it is not delivered. Only the mouse goes
    /// beyond 1.
    [[nodiscard]] float value(std::string_view action) const;
    /// Whether the action's contexts let it through now.
    [[nodiscard]] bool delivers(std::string_view action) const;
    /// Whether the source drives an action that is delivered now.
    [[nodiscard]] bool uses(InputSource source) const;
    /// Whether the mouse is hidden and held in the window now.
    [[nodiscard]] bool captured() const;
    /// The position of the last `InputPointer` while the mouse was not captured.
    [[nodiscard]] glm::vec2 pointer() const { return pointer_; }
    /// The picture's width over its height; 16:9 until an `InputResize` says otherwise.
    [[nodiscard]] float aspect() const { return aspect_; }

    /// Warns, once for each `reader`, if none of the actions that it reads has a source.
    void expect_any(std::string_view reader, std::initializer_list<std::string_view> names);

private:
    template <class M>
    void offer(M& input, Next<M> next);
    void set_context(const SetContext& change);
    void check(Findings& findings) const;
    void expire_mouse();
    void change_button(const InputButton& change);
    void type_text(const InputText& typed);
    void change_axis(const InputAxis& change);
    void move_pointer(const InputPointer& move);
    void turn_wheel(const InputScroll& turn);
    void resize(const InputResize& change) { aspect_ = change.size.x / change.size.y; }
    void change_focus(const InputFocus& change);
    void reset(const InputReset& /*message*/) { release_all(); }
    void settle_actions(const GameLoaded& message);
    void release_all();
    void announce_actions(bool cancelled);

    [[nodiscard]] bool cursor_is_wanted() const;
    [[nodiscard]] bool pressed(const std::string& action, float threshold) const;
    [[nodiscard]] float strength(Button button) const { return held(button) ? 1 : 0; }
    [[nodiscard]] float strength(PadAxis axis) const;
    [[nodiscard]] float strength(MouseAxis axis) const;
    [[nodiscard]] float strength(InputSource source) const;

    std::vector<Button> held_;
    std::vector<std::string> active_;
    /// The actions that were held while they were not delivered. They begin only with a new press.
    std::vector<std::string> cut_off_;
    /// The actions that began in the last step in which any did.
    std::vector<std::string> begun_;
    std::uint64_t begun_in_ = 0;
    glm::vec2 pointer_{0};
    float aspect_ = 16.0F / 9;
    /// Left, right, up and down.
    glm::vec4 left_stick_{0};
    glm::vec4 right_stick_{0};
    glm::vec2 triggers_{0};
    /// Pixels and whole notches, each within one step.
    glm::vec2 moved_{0};
    std::uint64_t moved_in_ = 0;
    glm::vec2 turned_{0};
    std::uint64_t turned_in_ = 0;
    /// What a touchpad has scrolled towards the next notch.
    glm::vec2 part_notch_{0};
    bool mouse_freed_ = false;

    std::set<std::string> warned_;
    ext::Connection after_inputs_;
    ext::Connection at_end_;
};

}  // namespace troupe
