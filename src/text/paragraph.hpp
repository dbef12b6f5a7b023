#pragma once

// A paragraph is cut into cells, one for each cluster. Neighbours with the same font, script and
// direction make a run, which HarfBuzz shapes. The whole paragraph is shaped once to find where its
// lines break. Each line's runs are then shaped by themselves, in the order in which they are seen.

#include "markup.hpp"

#include <troupe/text/typesetting.hpp>

#include <hb.h>

#include <span>

namespace troupe::text {

class Paragraph {
public:
    /// The paragraph is the bytes from `begin` up to `end`, which are UTF-8 and hold no line feed.
    Paragraph(const StyledText& styled, std::uint32_t begin, std::uint32_t end, const Style& style,
              const Fonts& fonts, float em);

    /// Appends the lines to the block, each starting at 0 and with its baseline at 0. Returns each
    /// line's width, and the number of glyphs that the block then has.
    struct Line {
        float width;
        std::size_t glyphs_end;
    };
    void set(Block& block, std::vector<Line>& lines);

private:
    enum class Ink : std::uint8_t {
        shaped,
        none,  ///< It takes up `advance`, with no glyph.
        tab,
        replacement,  ///< No font has it.
        hyphen,       ///< A soft hyphen at which a line has been broken.
    };

    struct Cell {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        Ink ink = Ink::shaped;
        const Font* font = nullptr;
        hb_script_t script = HB_SCRIPT_COMMON;
        /// Its embedding level, which is odd for right to left.
        std::uint8_t level = 0;
        bool is_space = false;
        float advance = 0;
    };
    using Cells = std::span<Cell>;

    void choose_font(Cell& cell, const Font*& borrowed) const;
    void resolve_scripts();
    void resolve_levels();
    [[nodiscard]] static std::vector<Cells> runs_in(Cells cells);
    /// Sets the cells' advances. Adds the glyphs, from `pen` to the right, unless `glyphs` is null.
    void shape(Cells run, float pen, std::vector<Glyph>* glyphs) const;
    [[nodiscard]] Glyph glyph_for(const Cell& cell, std::uint32_t id, glm::vec2 pen) const;
    /// Null unless the cells end with a soft hyphen.
    [[nodiscard]] Cell* soft_hyphen_of(Cells cells) const;
    [[nodiscard]] std::vector<Cells> break_lines(float& widest_word);
    [[nodiscard]] float set_line(Cells line, std::uint32_t number, Block& block) const;

    const StyledText& styled_;
    std::uint32_t begin_;
    std::string_view text_;
    const Style& style_;
    const Fonts& fonts_;
    float em_;
    std::vector<Cell> cells_;
};

}  // namespace troupe::text
