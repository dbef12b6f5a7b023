#include "sign_bounds.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::visuals {
namespace {

/// In line heights.
glm::vec2 rough_size(const std::string& text) {
    constexpr float character_width = 0.6F;
    glm::vec2 size{0, 1};
    float width = 0;
    for (const char byte : text) {
        if (byte == '\n') {
            width = 0;
            size.y += 1;
        } else if (!base::is_continuation(byte)) {
            width += character_width;
            size.x = std::max(size.x, width);
        }
    }
    return size;
}

void add(Bounds& bounds, const DrawSign& sign, glm::vec2 centre, glm::vec2 size) {
    if (sign.screen) {
        return;
    }
    Extent flat;
    flat.centre = {centre.x, -centre.y, 0};
    flat.half_size = {size / 2.0F, 0};
    const Extent placed = flat.moved(sign.world);
    bounds.add(placed.centre - placed.half_size);
    bounds.add(placed.centre + placed.half_size);
}

}  // namespace

Bounds with_signs(Bounds bounds, const DrawList& list) {
    for (const DrawGauge& gauge : list.gauges) {
        add(bounds, gauge.sign, {0, 0}, gauge.size);
    }
    for (const DrawLabel& label : list.labels) {
        if (!label.text.empty()) {
            glm::vec2 size = rough_size(label.text) * label.size;
            if (label.width > 0 && size.x > label.width) {
                size = {label.width, size.y * std::ceil(size.x / label.width)};
            }
            add(bounds, label.sign, {size.x * (0.5F - share_before(label.align)), 0}, size);
        }
    }
    for (const DrawPanel& panel : list.panels) {
        add(bounds, panel.sign, panel.bounds.centre(), panel.bounds.size);
    }
    return bounds;
}

}  // namespace troupe::visuals
