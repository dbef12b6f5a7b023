#pragma once

// Sets text in any script: shaped, in the right order, and broken into lines by Unicode's rules.
// Lengths are in line heights, from the top left of the text, with Y down.

#include <troupe/core/color.hpp>
#include <troupe/text/font.hpp>
#include <troupe/visuals/signs.hpp>

#include <optional>
#include <unordered_map>

namespace troupe::text {

struct Style {
    /// Null gives the standard font.
    std::shared_ptr<const Fonts> fonts{};
    /// Above 0, longer lines wrap.
    float width = 0;
    Align align = Align::left;
    /// Reads [b], [i] and [color=#rrggbb], their ends such as [/b], and "[[" for a bracket.
    bool markup = false;
    /// Gives the same lengths on every machine, by setting no glyph from a spare font or one of the
    /// machine's. A character that needs such a font gets a typical width instead.
    bool portable = false;
    /// The distance from one line to the next.
    float spacing = 1;

    bool operator==(const Style&) const = default;
};

struct Glyph {
    const Font* font = nullptr;
    std::uint32_t id = 0;
    /// On the baseline.
    glm::vec2 pen{0};
    std::optional<Color> color{};
    /// The font has no bold face, or no italic one, so whoever draws the glyph should imitate it.
    bool thicken = false;
    bool slant = false;

    bool operator==(const Glyph&) const = default;
};

/// What a reader takes for one character, and where it lies.
struct Cluster {
    /// Its bytes in the text.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t line = 0;
    float left = 0;
    float right = 0;
    bool right_to_left = false;
};

struct Block {
    std::vector<Glyph> glyphs{};
    /// Line by line, from left to right.
    std::vector<Cluster> clusters{};
    glm::vec2 size{0};
    /// The size of an em, in which a `GlyphImage` is measured.
    float em = 1;
    /// The narrowest `width` that would break no word.
    float widest_word = 0;
    /// Keeps the glyphs' fonts alive.
    std::shared_ptr<const Fonts> fonts{};
};

/// Bytes that are not UTF-8, and characters that no font has, are set as U+FFFD.
[[nodiscard]] TROUPE_API Block typeset(std::string_view text, const Style& style = {});

/// The text with its brackets doubled, so that markup leaves it as it is.
[[nodiscard]] TROUPE_API std::string escape_markup(std::string_view text);

/// Sets each text only once, for as long as it is in use.
class TROUPE_API Typesetter {
public:
    [[nodiscard]] const std::shared_ptr<const Block>& set(std::string_view text,
                                                          const Style& style);
    /// Forgets the texts that have not been asked for since the last call.
    void forget_unused();

private:
    struct Entry {
        std::string text;
        Style style;
        std::shared_ptr<const Block> block;
        bool used = true;
    };

    std::unordered_multimap<std::size_t, Entry> entries_;
};

}  // namespace troupe::text
