#include "sign_order.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::renderer {
namespace {

using Plane = PlacedSign::Plane;

Plane on_screen(glm::vec2 place, glm::vec2 pixels) {
    return {glm::vec4{2 * pixels.y / pixels.x, 0, 0, 0}, glm::vec4{0, -2, 0, 0},
            glm::vec4{2 * place.x - 1, 1 - 2 * place.y, 0, 1}};
}

/// A view that is `aspect` heights wide is shrunk to fit on the pane.
Plane on_pane(glm::vec2 place, float aspect, const glm::mat4& head) {
    const glm::vec2 offset = (place - 0.5F) * headset_pane_size;
    const float scale = std::min(headset_pane_size.y, headset_pane_size.x / aspect);
    return {head[0] * scale, head[1] * -scale,
            head * glm::vec4{offset.x, -offset.y, -headset_pane_distance, 0}};
}

/// To the world's axes, with the head as the origin.
Plane around_head(const DrawSign& sign, const glm::mat4& head) {
    glm::vec4 right{sign.world[0], 0};
    glm::vec4 up{sign.world[1], 0};
    if (sign.billboard) {
        right = glm::normalize(head[0]) * glm::length(right);
        up = glm::normalize(head[1]) * glm::length(up);
    }
    return {right, -up, glm::vec4{sign.world[3] - glm::vec3{head[3]}, 0}};
}

}  // namespace

bool PlacedSign::may_be_seen(const DrawRect& part) const {
    return std::ranges::any_of(planes, [&part](const Plane& plane) {
        const std::array corners{plane * glm::vec3{part.corner, 1},
                                 plane * glm::vec3{part.end(), 1},
                                 plane * glm::vec3{part.corner.x, part.end().y, 1},
                                 plane * glm::vec3{part.end().x, part.corner.y, 1}};
        for (int side = 0; side < 6; ++side) {
            const auto within = [side](const glm::vec4& clip) {
                return (side % 2 == 0 ? clip[side / 2] : -clip[side / 2]) <= clip.w;
            };
            if (std::ranges::none_of(corners, within)) {
                return false;
            }
        }
        return true;
    });
}

std::vector<PlacedSign> place_signs(const DrawList& list, const Eyes& eyes) {
    const std::array to_clip{eyes.to_clip(0), eyes.to_clip(eyes.count() - 1)};
    const auto project = [&to_clip](Plane plane) {
        plane[2].w = 1;
        return std::array{to_clip[0] * plane, to_clip[1] * plane};
    };
    std::vector<PlacedSign> placed;
    const auto add = [&](const auto& source, SignLayer layer_in_world, float aspect = 1) {
        const DrawSign& sign = source.sign;
        if (!sign.screen) {
            const Plane plane = around_head(sign, eyes.pose());
            const float nearness = glm::dot(plane[2], eyes.pose()[2]);
            placed.push_back(
                {&source, layer_in_world, std::isnan(nearness) ? 0 : nearness, project(plane)});
            return;
        }
        const Plane flat = on_screen(*sign.screen, eyes.framebuffer().size);
        placed.push_back({&source, SignLayer::screen, sign.topmost ? 1.0F : 0.0F,
                          eyes.count() == 1 ? std::array{flat, flat}
                                            : project(on_pane(*sign.screen, aspect, eyes.pose()))});
    };
    for (const DrawGauge& gauge : list.gauges) {
        add(gauge, gauge.sign.color.a < 1 ? SignLayer::blended : SignLayer::solid);
    }
    for (const DrawLabel& label : list.labels) {
        add(label, SignLayer::blended);
    }
    for (const DrawPanel& panel : list.panels) {
        add(panel, SignLayer::blended, panel.bounds.size.x);
    }
    std::ranges::stable_sort(
        placed, {}, [](const PlacedSign& each) { return std::pair{each.layer, each.nearness}; });
    return placed;
}

}  // namespace troupe::renderer
