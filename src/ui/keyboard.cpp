#include "keyboard.hpp"

#include <troupe/text/unicode.hpp>

#include <algorithm>
#include <ranges>

namespace troupe::ui {
namespace {

using Row = std::vector<std::pair<Keyboard::Key, float>>;

/// In heights of a control. A keyboard that was further below its field would be out of sight.
constexpr float furthest_drop = 6;

bool starts_character(unsigned char byte) {
    return (byte & 0xC0U) != 0x80U;
}

/// A mark is shown on a dotted circle.
std::string cap_of(const std::string& typed) {
    const bool is_mark = text::boundaries('a' + typed, text::Unit::character).size() == 2;
    return (is_mark ? "◌" : "") + text::escape_markup(typed);
}

/// The rows of a page, with each key's width in keys.
std::vector<Row> rows_of(std::string_view page) {
    std::vector<Row> rows(1);
    // A vowel sign or an accent is a key of its own, so a page is not cut as a reader would cut it.
    while (!page.empty()) {
        const auto next = std::find_if(page.begin() + 1, page.end(), starts_character);
        const std::string character{page.begin(), next};
        page = {next, page.end()};
        if (character != " ") {
            rows.back().push_back({{.text = character}, 1});
        } else if (!rows.back().empty()) {
            rows.emplace_back();
        }
    }
    return rows;
}

/// The key that turns to a page shows the start of the first row that would change.
std::string title_of(std::string_view page, std::string_view shown) {
    const std::string_view same{page.begin(), std::ranges::mismatch(page, shown).in1};
    const std::vector<Row> rows = rows_of(page.substr(same.rfind(' ') + 1));
    std::string title;
    for (const auto& [key, width] : rows.front() | std::views::take(3)) {
        title += key.text;
    }
    return title;
}

float width_of(const Row& row) {
    float sum = 0;
    for (const auto& [key, width] : row) {
        sum += width;
    }
    return sum;
}

Row last_row(const std::vector<std::string>& pages, std::size_t page) {
    using enum Keyboard::Does;
    Row row;
    if (pages.size() > 1) {
        row = {
            {{.does = turn_page, .text = title_of(pages[(page + 1) % pages.size()], pages[page])},
             1.5F},
            {{.text = " "}, 3.5F}};
    } else {
        row = {{{.text = " "}, 1}};
    }
    row.insert(row.end(), {{{.does = left, .text = "←"}, 1},
                           {{.does = right, .text = "→"}, 1},
                           {{.does = erase, .text = "⌫"}, 1.5F},
                           {{.does = submit, .text = "⏎"}, 1.5F}});
    return row;
}

}  // namespace

const std::vector<std::string>& latin_pages() {
    static const std::vector<std::string> pages{"1234567890 qwertyuiop asdfghjkl- zxcvbnm,._",
                                                "1234567890 QWERTYUIOP ASDFGHJKL- ZXCVBNM,._",
                                                "!?@#%&*+=/ äöüßéèêàçñ ÄÖÜÉáíóúåø ()'\":;<>€$"};
    return pages;
}

Keyboard::Keyboard(const Surface& surface, const Node& field, const std::vector<std::string>& pages,
                   std::size_t page) {
    const Theme& theme = surface.context().theme;
    page %= pages.size();
    std::vector<Row> rows = rows_of(pages[page]);
    rows.push_back(last_row(pages, page));
    const glm::vec2 count{width_of(std::ranges::max(rows, {}, width_of)), rows.size()};

    const Rect view = surface.view();
    float pitch = theme.control_height();
    if (surface.on_screen()) {
        pitch = std::min(pitch, (view.size.x - (2 * theme.gap)) / count.x);
    }
    rect.size = (count * pitch) + (2 * theme.gap);
    rect.corner = {field.rect.centre().x - (rect.size.x / 2), field.rect.end().y + theme.gap};
    // Below the whole panel, it covers no control.
    const float below = surface.nodes().front().rect.end().y + theme.gap;
    if (below - rect.corner.y < furthest_drop * theme.control_height() &&
        (!surface.on_screen() || below + rect.size.y <= view.end().y)) {
        rect.corner.y = below;
    }
    if (surface.on_screen()) {
        if (rect.end().y > view.end().y) {
            rect.corner.y = field.rect.corner.y - theme.gap - rect.size.y;
        }
        rect.corner = glm::max(glm::min(rect.corner, view.end() - rect.size), view.corner);
    }
    glm::vec2 next = rect.corner + theme.gap;
    for (Row& row : rows) {
        next.x = rect.centre().x - (width_of(row) * pitch / 2);
        for (auto& [key, width] : row) {
            key.rect = {next, {width * pitch, pitch}};
            next.x = key.rect.end().x;
            keys.push_back(std::move(key));
        }
        next.y += pitch;
    }
}

std::optional<int> Keyboard::key_at(glm::vec2 point) const {
    const auto found =
        std::ranges::find_if(keys, [point](const Key& key) { return key.rect.contains(point); });
    return found == keys.end() ? std::nullopt
                               : std::optional{static_cast<int>(found - keys.begin())};
}

void Keyboard::paint(const Context& context, const std::function<Attention(int)>& attention_to,
                     Marks& marks) const {
    const Theme& theme = context.theme;
    const Node board{.rect = rect, .clip = rect};
    const Cell back{context, board, {}, &marks};
    back.box(back.whole(), theme.panel_color, theme.radius);
    back.box(back.whole(), theme.hover_color, theme.radius, theme.rim() / 2);
    for (int index = 0; const Key& key : keys) {
        const Node node{.rect = key.rect.inset(glm::vec2{theme.rim()}), .clip = rect};
        const Cell cell{context, node, attention_to(index++), &marks};
        cell.background();
        cell.line(cell.whole().inset(glm::vec2{theme.rim()}), cap_of(key.text), Align::center,
                  key.does == Does::type ? theme.text_color : theme.accent_color);
        cell.focus_ring();
    }
}

}  // namespace troupe::ui
