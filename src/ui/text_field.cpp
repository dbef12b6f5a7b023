#include <troupe/ui/text_field.hpp>

#include "describing.hpp"
#include "field_line.hpp"

#include <troupe/ext/text.hpp>
#include <troupe/text/unicode.hpp>

#include <algorithm>

namespace troupe::ui {
namespace {

/// In heights of a line.
constexpr float field_width = 10;
constexpr float caret_width = 0.06F;
/// A character may have any number of marks, so its bytes need a limit too.
constexpr std::size_t bytes_per_character = 40;

std::string as_one_line(std::string_view typed) {
    std::string line = ext::valid_utf8(typed.substr(0, typed.find_last_not_of("\r\n") + 1));
    std::ranges::replace_if(line, [](char byte) { return byte == '\n' || byte == '\t'; }, ' ');
    std::erase_if(line, [](unsigned char byte) { return byte < ' ' || byte == '\x7F'; });
    return line;
}

Color between(Color a, Color b) {
    return {(a.r + b.r) / 2, (a.g + b.g) / 2, (a.b + b.b) / 2};
}

/// A text field is laid out from the left, whichever way its text runs.
Cell unmirrored(Cell cell) {
    cell.mirrored = false;
    return cell;
}

}  // namespace

void Submitted::describe(MessageType<Submitted>& type) {
    type.name("Submitted")
        .doc("The user has pressed Enter in a TextField.")
        .field("text", &Submitted::text);
}

void TextField::describe(BehaviourType<TextField>& type) {
    type.name("TextField").doc("One line of text that the user edits.");
    describe_control(type);
    describe_edits(type);
    type.property("placeholder", &TextField::placeholder, {.doc = "Shown while the text is empty"})
        .property("max_length", &TextField::max_length,
                  {.doc = "The most characters that the user may enter", .min = 0})
        .property("masked", &TextField::masked, {.doc = "Shows dots, and lets nothing be copied"})
        .property("keyboard", &TextField::keyboard,
                  {.doc = "One of the `keyboards` of `@ui`; by default, that of the language"})
        .state("caret", &TextField::caret_, {.doc = "An offset in the text's bytes"})
        .state("mark", &TextField::mark_, {.doc = "The other end of the selection"})
        .state("scrolled", &TextField::scrolled_)
        .checks<&TextField::check_keyboard>()
        .sends<Submitted>();
}

void TextField::check_keyboard(Findings& findings) const {
    const auto& all = world().subsystem<Interface>().keyboards;
    if (const auto own = all.find(keyboard);
        findings.placed() && !keyboard.empty() && (own == all.end() || own->second.empty())) {
        findings.error("the keyboards of @ui have no pages under the name \"" + keyboard + '"',
                       "keyboard");
    }
}

std::size_t TextField::settled(std::size_t place) const {
    const std::vector<std::uint32_t> edges = text::boundaries(text, text::Unit::character);
    return *std::prev(std::ranges::upper_bound(edges, place));
}

std::size_t TextField::caret() const {
    return settled(caret_);
}

std::string_view TextField::selected() const {
    const std::size_t from = settled(std::min(caret_, mark_));
    return std::string_view{text}.substr(from, settled(std::max(caret_, mark_)) - from);
}

void TextField::select(std::size_t from, std::size_t to) {
    mark_ = settled(from);
    caret_ = settled(to);
}

std::size_t TextField::beyond(int way, Stride stride) const {
    if (stride == Stride::all || (stride == Stride::word && masked)) {
        return way < 0 ? 0 : text.size();
    }
    std::vector<std::uint32_t> stops =
        text::boundaries(text, stride == Stride::word ? text::Unit::word : text::Unit::character);
    if (stride == Stride::word) {
        std::erase_if(stops, [this](std::uint32_t stop) { return stop > 0 && text[stop] == ' '; });
    }
    if (way < 0) {
        return caret() == 0 ? 0 : *std::prev(std::ranges::lower_bound(stops, caret()));
    }
    return caret() == text.size() ? text.size() : *std::ranges::upper_bound(stops, caret());
}

void TextField::move(int way, Stride stride, bool selects) {
    const bool collapses = !selects && stride == Stride::character && !selected().empty();
    const std::size_t to = !collapses ? beyond(way, stride)
                           : way < 0  ? std::min(caret_, mark_)
                                      : std::max(caret_, mark_);
    select(selects ? mark_ : to, to);
}

void TextField::erase(int way, Stride stride) {
    if (selected().empty()) {
        select(caret_, beyond(way, stride));
    }
    insert({});
}

void TextField::insert(std::string_view typed) {
    const std::size_t from = settled(std::min(caret_, mark_));
    const std::string after = text.substr(from + selected().size());
    std::string changed = text.substr(0, from);
    const auto most = static_cast<std::size_t>(std::max(max_length, 0));
    std::string line = as_one_line(typed.substr(0, most * bytes_per_character));
    // As much is kept as fits.
    const std::vector<std::uint32_t> edges = text::boundaries(line, text::Unit::character);
    const auto fits = [&](std::uint32_t length) {
        const std::string whole = changed + line.substr(0, length) + after;
        return length == 0 || (whole.size() <= most * bytes_per_character &&
                               text::boundaries(whole, text::Unit::character).size() <= most + 1);
    };
    changed += line.substr(0, *std::prev(std::ranges::partition_point(edges, fits)));
    caret_ = mark_ = changed.size();
    if (changed += after; changed != text) {
        text = std::move(changed);
        announce();
    }
}

void TextField::submit() {
    actor().send(Submitted{text});
}

bool TextField::runs_backward(const Cell& cell) const {
    const FieldLine line{*this, cell, true};
    const text::Cluster* first = line.cluster_by(0);
    return first != nullptr && first->right_to_left;
}

void TextField::reveal_caret(const Cell& cell) {
    scrolled_ = FieldLine{*this, cell, true}.scroll_showing(caret(), scrolled_);
}

float TextField::width(const Cell& cell) const {
    return field_width * cell.theme.text_size;
}

void TextField::press(const Cell& cell, Press stage, glm::vec2 point) {
    if (stage == Press::clicks) {
        return;
    }
    const FieldLine line{*this, cell, true};
    const float from_left =
        (cell.mirrored ? cell.whole().size.x - point.x : point.x) - cell.theme.inset();
    scrolled_ = line.scroll_showing(caret(), scrolled_);
    const std::size_t offset = line.offset_at((from_left / cell.theme.text_size) + scrolled_);
    select(stage == Press::begins ? offset : mark_, offset);
    reveal_caret(cell);
}

void TextField::paint(const Cell& cell) const {
    const Theme& theme = cell.theme;
    cell.box(cell.whole().inset(glm::vec2{theme.rim()}), theme.panel_color,
             theme.radius - theme.rim());
    if (text.empty()) {
        cell.line(cell.inner(),
                  world().subsystem<text::Text>().markup_for(key, values, placeholder), Align::left,
                  between(cell.text_color(), theme.panel_color));
    }
    const FieldLine line{*this, cell, false};
    Cell window = unmirrored(cell);
    window.clip = window.in_tree(cell.inner().inset({-theme.rim(), 0})).within(cell.clip);
    const float scrolled = line.scroll_showing(cell.attention.focused ? caret() : 0, scrolled_);
    const auto span = [&](float left, float right) {
        const glm::vec2 corner{theme.inset(), cell.whole().centre().y - (theme.text_size / 2)};
        return Rect{corner + glm::vec2{left - scrolled, 0} * theme.text_size,
                    glm::vec2{right - left, 1} * theme.text_size};
    };
    if (cell.attention.focused) {
        const std::size_t from = settled(std::min(caret_, mark_));
        const std::size_t to = from + selected().size();
        for (const text::Cluster& cluster : line.clusters) {
            if (cluster.begin >= from && cluster.end <= to) {
                window.box(span(cluster.left, cluster.right), theme.pressed_color, 0);
            }
        }
    }
    window.block(span(0, line.block->size.x), line.block, cell.text_color());
    if (const float place = line.place_of(caret()); cell.attention.focused) {
        window.box(span(place - (caret_width / 2), place + (caret_width / 2)), theme.focus_color,
                   0);
    }
}

}  // namespace troupe::ui
