#pragma once

#include <troupe/core/compiler.hpp>

#include "distance_field.hpp"

#include <stb_truetype.h>

#include <string>
#include <unordered_map>

namespace troupe::renderer {

/// A font file. Lengths are in line heights, with Y up from the baseline.
class TROUPE_API Font {
public:
    static constexpr float texels_per_line = 96;

    /// Throws `Error` for a file that is not a font.
    explicit Font(const std::string& path);
    Font(const Font&) = delete;
    Font& operator=(const Font&) = delete;

    /// If the font lacks the character, returns its U+FFFD, or else its missing-character glyph.
    [[nodiscard]] int glyph_of(char32_t character) const;
    [[nodiscard]] float advance(int glyph) const;
    [[nodiscard]] float kerning(int left, int right) const;
    /// From the top of a line down to its baseline.
    [[nodiscard]] float ascent() const { return ascent_; }
    /// In texels.
    [[nodiscard]] std::vector<Edge> outline(int glyph) const;

private:
    std::vector<unsigned char> bytes_;
    stbtt_fontinfo info_{};
    float lines_per_unit_ = 0;
    float ascent_ = 0;
    /// A cache, since stb_truetype searches every kerning table for each pair.
    mutable std::unordered_map<std::uint32_t, float> kernings_;
};

}  // namespace troupe::renderer
