#include "paragraph.hpp"

#include "base/unicode.hpp"
#include "face.hpp"
#include "font_choice.hpp"
#include "icu.hpp"

#include <troupe/text/unicode.hpp>

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace troupe::text {
namespace {

constexpr float lines_per_tab = 2;
/// In ems, as in most fonts.
constexpr float hyphen_width = 0.37F;
constexpr char32_t replacement = 0xFFFD;
/// A line that was measured by itself must still fit in its own width, after rounding.
constexpr float width_tolerance = 1e-3F;

bool is_neutral(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
           script == HB_SCRIPT_UNKNOWN;
}

template <class Cell>
float width_of(std::span<Cell> cells) {
    return std::accumulate(cells.begin(), cells.end(), 0.0F,
                           [](float sum, const Cell& cell) { return sum + cell.advance; });
}

template <class Cell>
std::span<Cell> without_last_spaces(std::span<Cell> cells) {
    while (!cells.empty() && cells.back().is_space) {
        cells = cells.first(cells.size() - 1);
    }
    return cells;
}

}  // namespace

Paragraph::Paragraph(const StyledText& styled, std::uint32_t begin, std::uint32_t end,
                     const Style& style, const Fonts& fonts, float em)
    : styled_{styled},
      begin_{begin},
      text_{std::string_view{styled.text}.substr(begin, end - begin)},
      style_{style},
      fonts_{fonts},
      em_{em} {
    const std::vector<std::uint32_t> edges = boundaries(text_, Unit::character);
    const Font* borrowed = nullptr;
    for (std::size_t index = 1; index < edges.size(); ++index) {
        cells_.push_back({.begin = edges[index - 1], .end = edges[index]});
        choose_font(cells_.back(), borrowed);
    }
    resolve_scripts();
    resolve_levels();
}

/// `borrowed` is the last font that was not one of the game's own.
void Paragraph::choose_font(Cell& cell, const Font*& borrowed) const {
    const std::string_view cluster = text_.substr(cell.begin, cell.end - cell.begin);
    const char32_t first = base::first_character(cluster).code;
    cell.script = hb_unicode_script(hb_unicode_funcs_get_default(), first);
    cell.is_space = u_isWhitespace(static_cast<UChar32>(first)) != 0;
    if (first == '\t' || first == '\r') {
        cell.ink = first == '\t' ? Ink::tab : Ink::none;
        return;
    }
    FontWish wish{cluster};
    wish.bold = styled_.span_at(begin_ + cell.begin).bold;
    wish.italic = styled_.span_at(begin_ + cell.begin).italic;
    cell.font = own_font_for(wish, fonts_);
    if (cell.font == nullptr && style_.portable) {
        cell.ink = Ink::none;
        cell.advance = wish.typical_width() * em_;
        return;
    }
    if (cell.font == nullptr) {
        cell.font = borrowed = other_font_for(wish, fonts_, borrowed).font;
    }
    if (cell.font == nullptr) {
        // An emoji with no colour, or a letter with a stray mark, is better than none.
        wish.is_emoji = false;
        wish.characters.resize(1);
        cell.font = own_font_for(wish, fonts_);
        cell.font = cell.font != nullptr ? cell.font : other_font_for(wish, fonts_).font;
    }
    if (cell.font == nullptr) {
        cell.ink = Ink::replacement;
        cell.font = &Font::standard();
    }
}

/// A space or a mark of punctuation goes with the script before it, or else with the one after.
void Paragraph::resolve_scripts() {
    const auto first = std::ranges::find_if_not(cells_, is_neutral, &Cell::script);
    hb_script_t current = first == cells_.end() ? HB_SCRIPT_COMMON : first->script;
    for (Cell& cell : cells_) {
        current = cell.script = is_neutral(cell.script) ? current : cell.script;
    }
}

void Paragraph::resolve_levels() {
    std::u16string units(text_.size(), 0);
    int count = 0;
    icu_call(u_strFromUTF8, units.data(), static_cast<int>(units.size()), &count, text_.data(),
             static_cast<int>(text_.size()));
    const Owned<UBiDi, ubidi_close> order{ubidi_open()};
    const UBiDiLevel unless_it_says =
        is_right_to_left(fonts_.language) ? UBIDI_DEFAULT_RTL : UBIDI_DEFAULT_LTR;
    icu_call(ubidi_setPara, order.get(), units.data(), count, unless_it_says, nullptr);
    int unit = 0;
    for (Cell& cell : cells_) {
        cell.level = ubidi_getLevelAt(order.get(), unit);
        for (const char byte : text_.substr(cell.begin, cell.end - cell.begin)) {
            constexpr unsigned char starts_pair = 0xF0;
            unit += base::is_continuation(byte)                      ? 0
                    : static_cast<unsigned char>(byte) < starts_pair ? 1
                                                                     : 2;
        }
    }
}

std::vector<Paragraph::Cells> Paragraph::runs_in(Cells cells) {
    std::vector<Cells> runs;
    while (!cells.empty()) {
        const Cell& first = cells.front();
        const auto end = std::find_if(cells.begin() + 1, cells.end(), [&first](const Cell& cell) {
            return first.ink != Ink::shaped || cell.ink != Ink::shaped || cell.font != first.font ||
                   cell.script != first.script || cell.level != first.level;
        });
        runs.emplace_back(cells.begin(), end);
        cells = {end, cells.end()};
    }
    return runs;
}

Glyph Paragraph::glyph_for(const Cell& cell, std::uint32_t id, glm::vec2 pen) const {
    const Span& span = styled_.span_at(begin_ + cell.begin);
    return {.font = cell.font,
            .id = id,
            .pen = pen,
            .color = span.color,
            .thicken = span.bold && !cell.font->face().bold,
            .slant = span.italic && !cell.font->face().italic};
}

void Paragraph::shape(Cells run, float pen, std::vector<Glyph>* glyphs) const {
    Cell& first = run.front();
    if (first.ink == Ink::tab) {
        first.advance = (std::floor(pen / lines_per_tab) + 1) * lines_per_tab - pen;
    }
    if (first.font == nullptr) {
        return;
    }
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
    if (first.ink != Ink::shaped) {
        hb_buffer_set_content_type(buffer.get(), HB_BUFFER_CONTENT_TYPE_UNICODE);
        hb_buffer_add(buffer.get(), first.ink == Ink::hyphen ? U'-' : replacement, first.begin);
    } else {
        hb_buffer_add_utf8(buffer.get(), text_.data(), static_cast<int>(text_.size()), first.begin,
                           static_cast<int>(run.back().end - first.begin));
    }
    hb_buffer_set_direction(buffer.get(),
                            first.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer.get(), first.script);
    hb_buffer_set_language(buffer.get(), hb_language_from_string(fonts_.language.c_str(), -1));
    hb_shape(first.font->face().shaper.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const float scale = em_ / first.font->face().units_per_em;
    std::vector<std::optional<float>> advances(run.size());
    for (unsigned index = 0; index < count; ++index) {
        const auto cell = std::ranges::upper_bound(run, infos[index].cluster, {}, &Cell::begin) - 1;
        const glm::vec2 offset = glm::vec2{places[index].x_offset, -places[index].y_offset} * scale;
        if (glyphs != nullptr) {
            glyphs->push_back(glyph_for(*cell, infos[index].codepoint, offset + glm::vec2{pen, 0}));
        }
        const float advance = static_cast<float>(places[index].x_advance) * scale;
        std::optional<float>& own = advances[cell - run.begin()];
        own = own.value_or(0) + advance;
        pen += advance;
    }
    // The cells of a ligature share its width, so that a caret can stand inside it.
    for (std::size_t head = 0, next = 1; head < run.size(); head = next++) {
        while (next < run.size() && !advances[next]) {
            ++next;
        }
        for (Cell& cell : run.subspan(head, next - head)) {
            cell.advance = advances[head].value_or(0) / static_cast<float>(next - head);
        }
    }
}

Paragraph::Cell* Paragraph::soft_hyphen_of(Cells cells) const {
    return !cells.empty() && text_.substr(cells.back().begin).starts_with("\u00AD") ? &cells.back()
                                                                                    : nullptr;
}

std::vector<Paragraph::Cells> Paragraph::break_lines(float& widest_word) {
    for (const Cells run : runs_in(cells_)) {
        shape(run, 0, nullptr);
    }
    const float limit = style_.width > 0 ? style_.width + width_tolerance : INFINITY;
    std::vector<Cells> lines;
    auto line = cells_.begin();
    auto word = cells_.begin();
    float taken = 0;
    const auto break_before = [&](auto cell) {
        lines.push_back(without_last_spaces(Cells{std::exchange(line, cell), cell}));
        taken = 0;
        if (Cell* last = soft_hyphen_of(lines.back())) {
            last->ink = Ink::hyphen;
        }
    };
    for (const std::uint32_t edge : boundaries(text_, Unit::line, fonts_.language)) {
        const auto end = std::ranges::lower_bound(word, cells_.end(), edge, {}, &Cell::begin);
        const float width = width_of(without_last_spaces(Cells{word, end})) +
                            (soft_hyphen_of({word, end}) != nullptr ? hyphen_width * em_ : 0);
        widest_word = std::max(widest_word, width);
        if (word != line && word != end && taken + width > limit) {
            break_before(word);
        }
        for (; word != end; taken += word++->advance) {
            if (word != line && !word->is_space && width > limit && taken + word->advance > limit) {
                break_before(word);
            }
        }
    }
    lines.emplace_back(line, cells_.end());
    return lines;
}

float Paragraph::set_line(Cells line, std::uint32_t number, Block& block) const {
    const std::vector<Cells> runs = runs_in(line);
    std::vector<UBiDiLevel> levels(runs.size());
    std::ranges::transform(runs, levels.begin(), [](Cells run) { return run.front().level; });
    std::vector<int> seen_order(runs.size());
    ubidi_reorderVisual(levels.data(), static_cast<int>(levels.size()), seen_order.data());

    float pen = 0;
    for (const int index : seen_order) {
        const Cells run = runs[index];
        shape(run, pen, &block.glyphs);
        const bool backward = levels[index] % 2 != 0;
        for (std::size_t place = 0; place < run.size(); ++place) {
            const Cell& cell = run[backward ? run.size() - 1 - place : place];
            block.clusters.push_back({begin_ + cell.begin, begin_ + cell.end, number, pen,
                                      pen + cell.advance, backward});
            pen += cell.advance;
        }
    }
    return pen;
}

void Paragraph::set(Block& block, std::vector<Line>& lines) {
    for (const Cells line : break_lines(block.widest_word)) {
        const float width = set_line(line, static_cast<std::uint32_t>(lines.size()), block);
        lines.push_back({width, block.glyphs.size()});
    }
}

}  // namespace troupe::text
