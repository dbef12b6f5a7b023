#include "typesetting.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace troupe::renderer {
namespace {

constexpr float lines_per_tab = 2;

/// A broken sequence gives one replacement, however many continuation bytes it has.
char32_t take_character(std::string_view& text) {
    const base::Character character = base::first_character(text);
    text.remove_prefix(character.size);
    while (!character.valid && !text.empty() && base::is_continuation(text.front())) {
        text.remove_prefix(1);
    }
    return character.code;
}

void set_line(std::string_view line, const Font& font, Align align, float baseline,
              std::vector<SetGlyph>& glyphs) {
    const std::size_t first = glyphs.size();
    float pen = 0;
    std::optional<int> previous;
    while (!line.empty()) {
        const char32_t character = take_character(line);
        if (character == '\t') {
            pen = (std::floor(pen / lines_per_tab) + 1) * lines_per_tab;
            previous.reset();
        } else if (character != '\r') {
            const int glyph = font.glyph_of(character);
            pen += previous ? font.kerning(*previous, glyph) : 0;
            glyphs.push_back({glyph, {pen, baseline}});
            pen += font.advance(glyph);
            previous = glyph;
        }
    }
    if (align != Align::left) {
        for (SetGlyph& set : std::span{glyphs}.subspan(first)) {
            set.pen.x -= align == Align::right ? pen : pen / 2;
        }
    }
}

}  // namespace

std::vector<SetGlyph> typeset(std::string_view text, const Font& font, Align align) {
    std::vector<SetGlyph> glyphs;
    glyphs.reserve(text.size());
    float baseline = static_cast<float>(std::ranges::count(text, '\n') + 1) / 2 - font.ascent();
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        set_line(line, font, align, baseline, glyphs);
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        baseline -= 1;
    }
    return glyphs;
}

}  // namespace troupe::renderer
