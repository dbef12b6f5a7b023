#include "cell.hpp"

#include <algorithm>

namespace troupe::ui {
namespace {

/// A text shrinks in steps of this factor, to half its size at the least, and wraps anew at each.
constexpr float shrink_step = 0.95F;
constexpr int most_shrink_steps = 14;
constexpr float fit_tolerance = 1.002F;

}  // namespace

Rect Cell::in_tree(Rect rect) const {
    rect.corner.x = mirrored ? node_.rect.size.x - rect.end().x : rect.corner.x;
    return {node_.rect.corner + rect.corner, rect.size};
}

glm::vec2 Cell::from_tree(glm::vec2 point) const {
    point -= node_.rect.corner;
    return {mirrored ? node_.rect.size.x - point.x : point.x, point.y};
}

const std::shared_ptr<const text::Block>& Cell::set(std::string_view text, bool markup,
                                                    bool portable) const {
    return context_.typesetter.set(
        text,
        {.fonts = context_.fonts, .align = Align::center, .markup = markup, .portable = portable});
}

float Cell::width_of(std::string_view markup) const {
    return set(markup, true, true)->size.x * theme.text_size;
}

float Cell::width_with(float value_width) const {
    const float caption = width_of(node_.control->caption());
    return caption + value_width + ((caption > 0 ? 3.0F : 2.0F) * theme.inset());
}

Rect Cell::value_part(float value_width) const {
    Rect part = inner();
    if (const float caption = width_of(node_.control->caption()); caption > 0) {
        const float room = part.size.x - theme.inset();
        const float spare = std::max(room - caption, std::min(value_width, room / 2));
        const float width = std::max(std::min(std::max(room / 2, value_width), spare), 0.0F);
        part = {{part.end().x - width, 0}, {width, part.size.y}};
    }
    return part;
}

void Cell::add(PanelMark mark, Color color, float opacity) const {
    opacity *=
        node_.opacity * (node_.enabled || node_.control == nullptr ? 1 : theme.disabled_opacity);
    mark.box = in_tree(mark.box);
    mark.clip = clip;
    mark.color = {ext::linear(color), opacity};
    if (opacity > 0 && !mark.box.within(clip).empty()) {
        marks_->push_back(std::move(mark));
    }
}

void Cell::box(Rect rect, Color color, float radius, float border, float opacity) const {
    add({.box = rect, .radius = radius, .border = border}, color, opacity);
}

void Cell::picture(Rect rect, const std::shared_ptr<const TextureData>& picture, Color tint) const {
    add({.box = rect, .picture = picture}, tint, 1);
}

void Cell::block(Rect rect, const std::shared_ptr<const text::Block>& block, Color color) const {
    add({.box = rect, .text = block}, color, 1);
}

void Cell::fitted(Rect rect, float line, Align align, Color color,
                  const std::function<std::shared_ptr<const text::Block>(float)>& set) const {
    std::shared_ptr<const text::Block> text;
    for (int step = 0;; ++step, line *= shrink_step) {
        const float width = std::max(rect.size.x / line, 1.0F);
        text = set(width);
        const bool breaks_word =
            text->widest_word > width * fit_tolerance && text->widest_word < longest_word;
        if ((text->size.y * line <= rect.size.y * fit_tolerance && !breaks_word) ||
            step == most_shrink_steps) {
            break;
        }
    }
    const glm::vec2 size = text->size * line;
    Cell cut = *this;
    // What is still too long is cut off, since it could not be read if it were smaller.
    cut.clip = size.y > rect.size.y * fit_tolerance ? in_tree(rect).within(clip) : clip;
    cut.block(
        {rect.corner + glm::max(rect.size - size, 0.0F) * glm::vec2{share_before(align), 0.5F},
         size},
        text, color);
}

void Cell::line(Rect rect, std::string_view markup, Align align, std::optional<Color> color) const {
    fitted(rect, theme.text_size, align, color.value_or(text_color()), [&](float width) {
        return context_.typesetter.set(markup,
                                       {context_.fonts, width, context_.mirror(align), true});
    });
}

void Cell::background() const {
    const Color resting = node_.panel != nullptr
                              ? node_.panel->background.value_or(theme.control_color)
                              : theme.control_color;
    box(whole(),
        attention.pressed && (node_.control == nullptr || !node_.control->drags())
            ? theme.pressed_color
        : attention.hovered || attention.pressed ? theme.hover_color
                                                 : resting,
        theme.radius);
}

void Cell::caption_before(Rect part) const {
    const Rect all = inner();
    line({all.corner, {std::max(part.corner.x - theme.inset() - all.corner.x, 0.0F), all.size.y}},
         node_.control->caption(), Align::left);
}

void Cell::focus_ring() const {
    if (attention.focused) {
        box(whole(), theme.focus_color, theme.radius, theme.rim());
    }
}

}  // namespace troupe::ui
