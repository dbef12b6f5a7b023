#pragma once

// Nearly every change of bytes breaks JSON's syntax, and then tests the parser alone. This changes
// whole values: to numbers at the edges of their types, and to what other texts have in that place.

#include "dice.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::fuzz {

class JsonMutator {
public:
    /// Keeps the text's values, to put into others.
    void learn(std::string_view text);
    /// Empty if the text has no values. It may be JSON Lines, and need not be sound.
    [[nodiscard]] std::optional<std::string> mutate(std::string text, Dice& dice) const;

private:
    using Pieces = std::map<std::string, std::vector<std::string>>;

    [[nodiscard]] std::string other_than(std::string_view value, const std::string& key,
                                         Dice& dice) const;

    /// By their key.
    Pieces values_;
    /// Whole members and items, by what holds them.
    Pieces entries_;
};

}  // namespace troupe::fuzz
