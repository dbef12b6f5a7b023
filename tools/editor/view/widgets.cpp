#include "widgets.hpp"

#include <troupe/ext/interfaces.hpp>

#include <algorithm>

namespace troupe::editor {
namespace {

using ext::PlacedWidget;

/// Where a pixel is on the widget's unit square, and how far away the widget is there.
glm::vec3 locate(const PlacedWidget& widget, const Lens& lens, glm::vec2 pixel) {
    const glm::mat4 to_square = glm::inverse(widget.rect);
    if (widget.on_screen) {
        return to_square * glm::vec4{pixel / lens.size, 0, 1};
    }
    const ViewRay ray = lens.ray(pixel);
    const glm::vec3 origin = to_square * glm::vec4{ray.origin, 1};
    const glm::vec3 way = to_square * glm::vec4{ray.direction, 0};
    const float distance = -origin.z / way.z;
    return {glm::vec2{origin + (way * distance)}, distance};
}

bool is_inside(glm::vec3 place) {
    return place.x >= 0 && place.x <= 1 && place.y >= 0 && place.y <= 1 && place.z >= 0;
}

}  // namespace

Widgets::Widgets(World& world, const Lens& lens) : lens_{lens} {
    for (ext::WidgetLayout* layout : ext::find_all<ext::WidgetLayout>(world, ext::Start::no)) {
        std::ranges::move(layout->placed_widgets(lens.size.x / lens.size.y),
                          std::back_inserter(all_));
    }
}

const PlacedWidget* Widgets::find(Actor actor) const {
    const auto found = std::ranges::find(all_, actor, &PlacedWidget::actor);
    return found != all_.end() ? &*found : nullptr;
}

const PlacedWidget* Widgets::at(glm::vec2 pixel, float before) const {
    // A widget lies in the plane of its panel, give or take rounding.
    constexpr float same_plane = 1.001F;
    const PlacedWidget* found = nullptr;
    for (const PlacedWidget& widget : all_) {
        if (const glm::vec3 place = locate(widget, lens_, pixel);
            is_inside(place) && place.z <= before * same_plane) {
            found = &widget;
            before = place.z;
        }
    }
    return found;
}

bool Widgets::is_laid_out(Actor actor) const {
    const PlacedWidget* widget = find(actor);
    return widget != nullptr && (widget->on_screen || !widget->is_outermost);
}

std::optional<std::array<glm::vec2, 2>> Widgets::edge(const PlacedWidget& widget, glm::vec2 from,
                                                      glm::vec2 to) const {
    const glm::vec3 start = widget.rect * glm::vec4{from, 0, 1};
    const glm::vec3 end = widget.rect * glm::vec4{to, 0, 1};
    return widget.on_screen ? std::array{glm::vec2{start} * lens_.size, glm::vec2{end} * lens_.size}
                            : lens_.line(start, end);
}

void Widgets::add_figure(const PlacedWidget& widget, Figures& figures) const {
    constexpr std::array<glm::vec2, 5> corners{{{1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}}};
    for (std::size_t at = 1; at < corners.size(); ++at) {
        if (const auto ends = edge(widget, corners.at(at - 1), corners.at(at))) {
            figures.lines.push_back(*ends);
        }
    }
    if (const auto corner = edge(widget, {1, 1}, {1, 1}); corner && !widget.size_property.empty()) {
        figures.handles.push_back(
            {widget.actor, widget.size_property, corner->front(),
             [widget, lens = lens_, own = widget.actor.value(widget.size_property).as<glm::vec2>()](
                 glm::vec2 pixel, bool snaps) {
                 // A side that has hardly been dragged goes on fitting its content.
                 constexpr float slight = 0.04F;
                 const glm::vec2 growth = glm::vec2{locate(widget, lens, pixel)} - 1.0F;
                 const glm::vec2 share =
                     widget.is_outermost ? glm::max(1.0F - widget.place, 0.5F) : glm::vec2{1};
                 const glm::vec2 size =
                     tidy_place(widget.size * glm::max(1.0F + (growth / share), 0.05F), snaps);
                 return glm::mix(size, own, glm::lessThan(glm::abs(growth), glm::vec2{slight}));
             }});
    }
}

FieldHandle Widgets::mover(const PlacedWidget& widget, glm::vec2 pixel) const {
    return {
        widget.actor, widget.place_property, pixel,
        [widget, lens = lens_, grabbed = locate(widget, lens_, pixel)](glm::vec2 to, bool snaps) {
            const glm::vec2 moved = glm::vec2{locate(widget, lens, to) - grabbed} * widget.size;
            const glm::vec2 place = widget.place + (moved / glm::max(widget.travel, 1e-6F));
            return tidy_place(glm::clamp(place, 0.0F, 1.0F), snaps);
        }};
}

std::optional<Widgets::Gap> Widgets::gap_at(const PlacedWidget& widget, glm::vec2 pixel) const {
    const auto index_of = [this](const PlacedWidget& it) { return find(it.actor) - all_.data(); };
    for (const PlacedWidget& other : all_) {
        if (other.actor == widget.actor || other.actor.parent() != widget.actor.parent() ||
            other.is_outermost || !is_inside(locate(other, lens_, pixel))) {
            continue;
        }
        // The widget takes its sibling's place, so it goes to the sibling's far side.
        const bool is_after = index_of(other) > index_of(widget);
        const glm::vec2 way = glm::inverse(other.rect) * widget.rect * glm::vec4{0.5F, 0.5F, 0, 1};
        const bool is_row = std::abs(way.x - 0.5F) > std::abs(way.y - 0.5F);
        const float side = is_after ? 1 : 0;
        if (const auto line =
                is_row ? edge(other, {side, 0}, {side, 1}) : edge(other, {0, side}, {1, side})) {
            return Gap{other.actor, is_after, *line};
        }
    }
    return std::nullopt;
}

}  // namespace troupe::editor
