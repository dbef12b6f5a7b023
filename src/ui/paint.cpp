#include "paint.hpp"

#include "layout.hpp"

#include <algorithm>

namespace troupe::ui {
namespace {

void paint_label(const Label& label, const Context& context, const Cell& cell, Rect room) {
    if (label.width > 0 && label.width < room.size.x) {
        room.corner.x += (room.size.x - label.width) * share_before(label.align);
        room.size.x = label.width;
    }
    cell.fitted(room, context.line_height(label), label.align, cell.text_color(),
                [&](float width) { return context.set(label, width, false); });
}

void paint_gauge(const Node& node, const Cell& cell, Rect room) {
    const Gauge& gauge = *node.gauge;
    const float height =
        node.label != nullptr || gauge.size ? room.size.y : std::min(room.size.y, node.wanted.y);
    const Rect bar = room.inset({0, (room.size.y - height) / 2});
    const bool is_themed = gauge.background == Gauge{}.background;
    cell.box(bar, is_themed ? cell.theme.control_color : gauge.background, cell.theme.radius);
    Cell filled = cell;
    filled.clip =
        cell.in_tree({bar.corner, bar.size * glm::vec2{gauge.fill(), 1}}).within(cell.clip);
    filled.box(bar, node.color.value_or(cell.theme.accent_color), cell.theme.radius);
}

void paint_image(const Image& image, const Cell& cell, Rect room, bool is_background) {
    if (const auto& picture = image.picture()) {
        const glm::vec2 shape{picture->width, picture->height};
        const glm::vec2 scales = room.size / shape;
        const glm::vec2 size = shape * std::min(scales.x, scales.y);
        cell.picture(is_background ? cell.whole() : room.inset((room.size - size) / 2.0F), picture,
                     image.tint);
    }
}

void paint_scroll_bars(const Node& node, const Context& context, const Cell& cell) {
    Cell plain = cell;
    plain.mirrored = false;
    for (const int axis : {0, 1}) {
        if (const std::optional<ScrollBar> bar = scroll_bar(node, axis, context)) {
            glm::vec2 slim{0};
            slim[1 - axis] = cell.theme.bar() / 3;
            const auto paint = [&](Rect part, Color color) {
                plain.box(Rect{part.corner - node.rect.corner, part.size}.inset(slim), color, 1);
            };
            paint(bar->track, cell.theme.control_color);
            paint(bar->thumb,
                  cell.attention.focused ? cell.theme.focus_color : cell.theme.accent_color);
        }
    }
}

}  // namespace

void paint_node(const Node& node, const Context& context, Attention attention, Marks& marks) {
    if (node.rect.within(node.clip).empty()) {
        return;
    }
    const Cell cell{context, node, attention, &marks};
    const Theme& theme = context.theme;
    const Rect room = cell.whole().inset(glm::vec2{context.padding(node)});
    if (node.control != nullptr) {
        cell.background();
    } else if (node.panel != nullptr) {
        const float radius = node.parent == no_parent && node.grow > 0 ? 0 : 1.6F * theme.radius;
        cell.box(cell.whole(), node.panel->background.value_or(theme.panel_color), radius, 0,
                 context.background_opacity(node));
        // A rim sets a dark panel off from a dark view.
        if (node.parent == no_parent && radius > 0 && !node.panel->background) {
            cell.box(cell.whole(), theme.control_color, radius, theme.rim() / 2,
                     context.background_opacity(node));
        }
    }
    if (node.image != nullptr) {
        Rect place = node.control != nullptr ? room.inset(glm::vec2{theme.inset() / 2}) : room;
        if (node.control != nullptr && !node.control->caption().empty()) {
            place.size.x = cell.icon_width();
        }
        paint_image(*node.image, cell, place, node.has_children);
    }
    if (node.gauge != nullptr) {
        paint_gauge(node, cell, room);
    }
    if (node.label != nullptr) {
        paint_label(*node.label, context, cell, room);
    }
    if (node.control != nullptr) {
        node.control->paint(cell);
        cell.focus_ring();
    }
    paint_scroll_bars(node, context, cell);
}

}  // namespace troupe::ui
