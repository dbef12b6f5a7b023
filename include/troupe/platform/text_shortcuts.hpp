#pragma once

#include <troupe/ext/text.hpp>
#include <troupe/platform/window.hpp>

#include <map>
#include <optional>

namespace troupe {

/// Keys are named by their position, but a text field's shortcuts go by their letter. So while text
/// is edited and Ctrl is held, this renames a key after the letter that it types.
class TextShortcuts {
public:
    struct Renamed {
        Button button;
        /// The desktop's clipboard, if the key pastes. It is read at no other time, since a
        /// recording holds what is read.
        std::optional<std::string> pasted{};
    };

    /// Give it every change of a button.
    [[nodiscard]] Renamed take(const Window::ButtonChanged& change, const Window& window,
                               bool edits_text) {
        Renamed result{change.button};
        if (!change.pressed) {
            const auto released = held_.extract(change.button);
            return {released ? released.mapped() : change.button};
        }
        if (edits_text &&
            (held_.contains(Button::left_control) || held_.contains(Button::right_control))) {
            if (const std::string name = window.key_name(change.button);
                name.size() == 1 && name[0] >= 'a' && name[0] <= 'z') {
                result.button = static_cast<Button>(static_cast<int>(Button::a) + name[0] - 'a');
            }
            if (result.button == Button::v) {
                result.pasted = ext::valid_utf8(window.clipboard());
            }
        }
        held_[change.button] = result.button;
        return result;
    }

private:
    /// Each held key, with the name under which it was pressed.
    std::map<Button, Button> held_;
};

}  // namespace troupe
