#pragma once

#include "cell.hpp"
#include "surface.hpp"

namespace troupe::ui {

/// The keyboard that is shown for a hand or a gamepad, in the space of its text field's tree.
struct Keyboard {
    enum class Does : std::uint8_t { type, turn_page, left, right, erase, submit };

    struct Key {
        Rect rect{};
        Does does = Does::type;
        /// What it types, or else what it shows.
        std::string text{};
    };

    /// Each page has rows of characters, with spaces between the rows.
    Keyboard(const Surface& surface, const Node& field, const std::vector<std::string>& pages,
             std::size_t page);

    /// The index of the key at that point.
    [[nodiscard]] std::optional<int> key_at(glm::vec2 point) const;
    void paint(const Context& context, const std::function<Attention(int key)>& attention_to,
               Marks& marks) const;

    Rect rect;
    std::vector<Key> keys;
};

/// Small letters, capitals and symbols.
[[nodiscard]] const std::vector<std::string>& latin_pages();

}  // namespace troupe::ui
