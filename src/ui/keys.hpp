#pragma once

#include "interaction.hpp"

#include <troupe/behaviours/input_source.hpp>

namespace troupe::ui {

/// Works the interface with the keyboard and a gamepad.
class Keys {
public:
    explicit Keys(const Interaction& ui) : ui_{ui}, state_{ui.state} {}

    /// Returns whether the interface takes the key. `source` is what the game would see of it.
    bool press(Key key, InputSource source);
    /// Call it once in each step. It presses a held key again after a while.
    void repeat();
    /// Gives an input to the `Rebind` that waits for one, and returns whether there was one.
    bool bind(InputSource source);

private:
    [[nodiscard]] bool act(Key key);
    [[nodiscard]] bool dismiss(Key key);
    [[nodiscard]] bool enter(Key key, InputSource source);
    [[nodiscard]] bool navigate(Key key);
    [[nodiscard]] bool edit(TextField& field, Key key);
    void use_shortcut(TextField& field, Key key);
    [[nodiscard]] bool work_keyboard(const Keyboard& keyboard, Key key);
    void focus_next(int way, const Surface* only);
    void focus_toward(glm::vec2 way);
    [[nodiscard]] bool any_held(std::initializer_list<Key> keys) const;

    const Interaction& ui_;
    InteractionState& state_;
};

}  // namespace troupe::ui
