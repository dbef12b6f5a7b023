#pragma once

#include "font.hpp"

#include <troupe/core/compiler.hpp>
#include <troupe/visuals/signs.hpp>

#include <string_view>

namespace troupe::renderer {

struct SetGlyph {
    int glyph = 0;
    glm::vec2 pen{0};  ///< On the baseline, in line heights from the label's place, with Y up.

    bool operator==(const SetGlyph&) const = default;
};

/// Sets UTF-8 text from left to right, a glyph for each character.
[[nodiscard]] TROUPE_API std::vector<SetGlyph> typeset(std::string_view text, const Font& font,
                                                       Align align);

}  // namespace troupe::renderer
