#include "cell.hpp"

#include <algorithm>

namespace troupe::ui {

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
        const float width =
            room >= caption + value_width
                ? std::clamp(room / 2, value_width, std::max(value_width, room - caption))
                : std::max(room, 0.0F) * value_width / (caption + value_width);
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

void Cell::block(Rect rect, const std::shared_ptr<const text::Block>& block, Color color,
                 float opacity) const {
    add({.box = rect, .text = block}, color, opacity);
}

void Cell::line(Rect rect, std::string_view markup, Align align, std::optional<Color> color,
                float opacity) const {
    const auto& text = set(markup, true, false);
    if (text->size.x > 0) {
        const glm::vec2 most = rect.size / text->size;
        const glm::vec2 size = text->size * std::min({theme.text_size, most.x, most.y});
        block({rect.corner + (rect.size - size) * glm::vec2{share_before(align), 0.5F}, size}, text,
              color.value_or(text_color()), opacity);
    }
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
