#include "font_choice.hpp"

#include "base/unicode.hpp"
#include "face.hpp"

#include <unicode/uchar.h>

#include <algorithm>

namespace troupe::text {
namespace {

constexpr char32_t as_text = 0xFE0E;
constexpr char32_t as_emoji = 0xFE0F;

bool is(char32_t character, UProperty property) {
    return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

bool can_show(const Font* font, const FontWish& wish) {
    return font != nullptr && (font->face().colored || !wish.is_emoji) &&
           std::ranges::all_of(wish.characters,
                               [font](char32_t each) { return font->face().has(each); });
}

}  // namespace

FontWish::FontWish(std::string_view cluster) {
    while (!cluster.empty()) {
        const base::Character next = base::first_character(cluster);
        cluster.remove_prefix(next.size);
        is_emoji = next.code != as_text &&
                   (is_emoji || next.code == as_emoji || is(next.code, UCHAR_EMOJI_PRESENTATION));
        if (!is(next.code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) {
            characters += next.code;
        }
    }
}

float FontWish::typical_width() const {
    constexpr float of_emoji = 1.25F;
    constexpr float of_letter = 0.68F;
    constexpr float of_spacing_mark = 0.26F;
    if (is_emoji) {
        return of_emoji;
    }
    float width = 0;
    for (const char32_t each : characters) {
        const auto code = static_cast<UChar32>(each);
        const int east_asian = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
        if (u_charType(code) == U_COMBINING_SPACING_MARK) {
            width += of_spacing_mark;
        } else if (u_charType(code) != U_NON_SPACING_MARK) {
            width += east_asian == U_EA_WIDE || east_asian == U_EA_FULLWIDTH ? 1 : of_letter;
        }
    }
    return width;
}

const Font* own_font_for(const FontWish& wish, const Fonts& fonts) {
    const auto likeness = [&wish](const Font* font) {
        return (wish.bold && font->face().bold ? 2 : 0) +
               (wish.italic && font->face().italic ? 2 : 0) -
               (!wish.bold && font->face().bold ? 1 : 0) -
               (!wish.italic && font->face().italic ? 1 : 0);
    };
    const Font* best = nullptr;
    // The first font that will do settles the family, and a later one may have the better style.
    const auto consider = [&](const Font* font) {
        const bool is_better = best == nullptr || ((wish.bold || wish.italic) && font != nullptr &&
                                                   font->face().family == best->face().family &&
                                                   likeness(font) > likeness(best));
        if (is_better && can_show(font, wish)) {
            best = font;
        }
    };
    consider(fonts.main.get());
    for (const auto& font : fonts.own) {
        // A font of emoji has digits and a space too, which are only meant as parts of emoji.
        if (wish.is_emoji || !font->face().colored) {
            consider(font.get());
        }
    }
    consider(&Font::standard());
    consider(&Font::standard(true));
    return best;
}

MachineFont other_font_for(const FontWish& wish, const Fonts& fonts, const Font* previous) {
    if (can_show(previous, wish) && previous->face().colored == wish.is_emoji) {
        return {previous};
    }
    for (const auto& font : fonts.spare) {
        if (can_show(font.get(), wish)) {
            return {font.get()};
        }
    }
    return find_machine_font(wish.characters, wish.is_emoji, fonts.language);
}

}  // namespace troupe::text
