#include <troupe/behaviours/gauge.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/sign_layout.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe {

void Gauge::describe(BehaviourType<Gauge>& type) {
    type.name("Gauge")
        .doc("Shows a bar that fills from the left, in the world, on screen or in a panel.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("value", &Gauge::value, {.doc = "Empty at 0, and full at `max`"})
        .property("max", &Gauge::max, {.doc = "The value at which the bar is full", .min = 0})
        .property("size", &Gauge::size,
                  {.doc = "Width and height in metres (default [1, 0.1]), or on screen as "
                          "fractions of the view's height (default [0.3, 0.03])",
                   .min = 0})
        .property("screen", &Gauge::screen,
                  {.doc = "A place on screen, from [0, 0] at the top left to [1, 1]"})
        .property("billboard", &Gauge::billboard,
                  {.doc = "Whether a gauge in the world turns to face the viewer"})
        .property("background", &Gauge::background, {.doc = "The colour of the empty part"});
    type.gizmo({.shape = Gizmo::Shape::screen, .offset = "screen"});
}

float Gauge::fill() const {
    return value > 0 && max > 0 ? std::min(1.0F, value / max) : 0;
}

void Gauge::start() {
    constexpr Color green{0.2F, 0.65F, 0.3F};
    drawable_.show(*this, green, [this](const glm::mat4& pose, glm::vec4 color, DrawList& list) {
        if (!screen && ext::SignLayout::covers(actor())) {
            return;
        }
        list.gauges.push_back(
            {.sign = {glm::mat4x3{pose}, screen, billboard, color},
             .size = size.value_or(screen ? glm::vec2{0.3F, 0.03F} : glm::vec2{1, 0.1F}),
             .fill = fill(),
             .background = ext::linear(background)});
    });
}

void Gauge::stop() {
    drawable_.withdraw();
}

}  // namespace troupe
