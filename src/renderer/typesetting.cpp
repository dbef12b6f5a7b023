#include "typesetting.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>

namespace troupe::renderer {
namespace {

constexpr char32_t replacement = 0xFFFD;
constexpr float lines_per_tab = 2;

/// A broken sequence gives one replacement, and never takes the character after it.
char32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    const int length = std::countl_one(lead);
    if (length == 0) {
        return lead;
    }
    if (length == 1 || length > 4) {
        return replacement;
    }
    char32_t character = lead & (0x7FU >> length);
    for (int taken = 1; taken < length; ++taken) {
        if (text.empty() || (text.front() & 0xC0) != 0x80) {
            return replacement;
        }
        character = character << 6U | (text.front() & 0x3FU);
        text.remove_prefix(1);
    }
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    const bool is_valid =
        character >= least_of_length[length] && character <= 0x10FFFF && !is_surrogate;
    return is_valid ? character : replacement;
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
