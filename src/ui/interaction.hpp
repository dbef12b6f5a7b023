#pragma once

// The saved state of the user's dealings with the interface, and what pointers and keys both do
// to it.

#include "keyboard.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/platform/button.hpp>
#include <troupe/ui/text_field.hpp>

#include <algorithm>
#include <cmath>
#include <map>

namespace troupe::ui {

using Key = troupe::Button;

[[nodiscard]] inline bool is_confirmation(Key key) {
    return key == Key::enter || key == Key::keypad_enter || key == Key::space || key == Key::pad_a;
}

/// A held key first repeats after the delay, in seconds, as on a desktop.
inline constexpr double repeat_delay = 0.45;
inline constexpr double repeat_period = 0.06;

[[nodiscard]] inline int steps_in(const World& world, double seconds) {
    return static_cast<int>(std::ceil(seconds * world.steps_per_second()));
}

/// The camera or the rig that is in use, or null.
template <class T>
[[nodiscard]] const T* first_enabled(World& world) {
    const std::vector<T*> all = ext::behaviours_of<T>(world);
    const auto found = std::ranges::find_if(all, &T::enabled);
    return found == all.end() ? nullptr : *found;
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
    /// The steps for which it has held a key.
    int held_for = 0;
    /// Its hand's stick scrolls what it is over, and is not the game's.
    bool has_stick = false;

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
    /// The tree that the focus is in, and its place in that tree's order.
    Actor focus_root;
    std::uint32_t focus_place = 0;
    /// The controls that had the focus as each open dialog was shown.
    std::vector<Actor> openers;
    /// The shown modal panels, from the bottom to the top.
    std::vector<Actor> modals;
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
    /// What Tab visits in that tree.
    [[nodiscard]] static std::vector<Actor> tab_order(const Surface& surface);
    [[nodiscard]] static bool is_tab_stop(const Surface& surface, const Node& node);
    /// For a click on nothing. A modal panel keeps its focus.
    void leave() const;
    void submit_field() const;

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
