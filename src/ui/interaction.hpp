#pragma once

// The saved state of the user's dealings with the interface, and what pointers and keys both do
// to it.

#include "keyboard.hpp"

#include <troupe/platform/button.hpp>
#include <troupe/ui/text_field.hpp>

#include <map>

namespace troupe::ui {

using Key = troupe::Button;

[[nodiscard]] inline bool is_confirmation(Key key) {
    return key == Key::enter || key == Key::keypad_enter || key == Key::space || key == Key::pad_a;
}

/// The mouse, a hand's ray or a fingertip.
struct Touch {
    enum class Grip : std::uint8_t {
        none,
        control,  ///< It has pressed a control, a key or a background.
        content,  ///< It drags what a `Scroll` shows.
        bar_x,
        bar_y,
    };

    /// The root of the tree that it is on, or that it holds.
    Actor surface{};
    /// In that tree's space.
    glm::vec2 at{0};
    /// Along its ray, or from the fingertip.
    std::optional<float> distance{};
    /// What messages name as its pointer.
    Actor pointer{};
    Actor over{};
    std::optional<int> over_key{};

    Grip grip = Grip::none;
    Actor pressed{};
    std::optional<int> pressed_key{};
    /// The `Scroll` that it would drag, and where it last did.
    Actor scroll{};
    glm::vec2 dragged_to{0};

    static void describe(StructType<Touch>& type);
};

struct InteractionState {
    /// A property: the pages of each keyboard, by name.
    std::map<std::string, std::vector<std::string>> keyboards;

    /// Where the user's devices are, which a loaded game leaves as it is.
    std::vector<Key> taken;
    /// The directions of sticks, and the triggers, whose push has been taken.
    std::vector<PadAxis> pushed;
    std::optional<Key> repeating;
    int repeat_in = 0;
    bool left_trigger_taken = false;
    bool right_trigger_taken = false;
    /// It came from the desktop, so it is forgotten once it has been pasted.
    bool clipboard_is_borrowed = false;
    std::string clipboard;

    Touch mouse;
    Touch left_ray;
    Touch right_ray;
    Touch left_finger;
    Touch right_finger;
    Actor focus;
    /// The focus is on a `Rebind` that waits for an input.
    bool listening = false;
    /// Empty while no keyboard is shown.
    std::optional<std::uint32_t> keyboard_page;
    /// The key that a gamepad has chosen.
    std::optional<int> keyboard_key;
    bool cursor_wanted = false;

    /// Not saved: what the next frame puts on the desktop's clipboard.
    std::optional<std::string> copied;

    [[nodiscard]] auto touches() {
        return std::array{&mouse, &left_ray, &right_ray, &left_finger, &right_finger};
    }
};

/// One moment's view of the interface. The surfaces must be fresh, and no lane may be running.
class Interaction {
public:
    Interaction(World& in, InteractionState& of, Surfaces& on)
        : world{in}, state{of}, surfaces{on} {}

    World& world;
    InteractionState& state;
    Surfaces& surfaces;

    /// Its node is null if nothing that is shown has the focus.
    [[nodiscard]] Surfaces::Found focused() const { return surfaces.find(state.focus); }
    /// Null unless a text field has the focus.
    [[nodiscard]] TextField* field() const { return state.focus.get<TextField>(); }
    /// Controls, and scrolls that hold none, can have the focus.
    [[nodiscard]] static bool can_focus(const Surface& surface, const Node& node);
    /// Null takes the focus away. The node is scrolled into view.
    void set_focus(Actor actor) const;
    /// Drops a focus that is no longer possible, and gives a modal panel one.
    void settle() const;

    /// Empty unless it is shown on that surface.
    [[nodiscard]] std::optional<Keyboard> keyboard_on(const Surface& surface) const;
    void press_key(const Keyboard::Key& key) const;
    /// Moves the focused text field's caret to the right, or with -1 to the left.
    void move_caret(int rightward, TextField::Stride stride, bool selects) const;
    /// Call it after a change to the focused text field.
    void reveal_caret() const;

    /// Returns false if the scroll was at its end.
    static bool scroll_by(const Node& scroll, glm::vec2 amount);
    void click(const Surface& surface, const Node& node, Actor pointer, glm::vec2 at) const;
    [[nodiscard]] Attention attention_to(Actor actor) const;
    [[nodiscard]] Attention attention_to_key(int key) const;
    [[nodiscard]] bool in_xr() const;

private:
    [[nodiscard]] bool key_is_down() const;
};

}  // namespace troupe::ui
