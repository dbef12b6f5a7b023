#include "sign_mesh.hpp"

#include "typesetting.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace troupe::renderer {
namespace {

constexpr Rectangle no_glyph{glm::vec2{-1}, glm::vec2{-1}};

glm::mat3x4 on_screen(glm::vec2 place, glm::vec2 pixels) {
    return {glm::vec4{2 * pixels.y / pixels.x, 0, 0, 0}, glm::vec4{0, 2, 0, 0},
            glm::vec4{2 * place.x - 1, 1 - 2 * place.y, 0, 1}};
}

/// A headset has no screen, so screen signs go on a pane in front of the eyes, where they can focus
/// on it.
glm::mat3x4 on_pane(glm::vec2 place, const glm::mat4& head) {
    constexpr glm::vec2 size{1.4F, 1};
    constexpr float distance = 1.2F;
    const glm::vec2 offset = (place - 0.5F) * size;
    return {head[0], head[1], head * glm::vec4{offset.x, -offset.y, -distance, 0}};
}

/// From a sign's X, Y and 1 to the world's axes, with the head as the origin.
glm::mat3x4 around_head(const DrawSign& sign, const glm::mat4& head) {
    glm::vec4 right{sign.world[0], 0};
    glm::vec4 up{sign.world[1], 0};
    if (sign.billboard) {
        right = glm::normalize(head[0]) * glm::length(right);
        up = glm::normalize(head[1]) * glm::length(up);
    }
    return {right, up, glm::vec4{sign.world[3] - glm::vec3{head[3]}, 0}};
}

/// False if the corners are all beyond one side of the eye's view, or are NaN.
bool may_see(const std::array<SignVertex, 4>& corners, int eye) {
    for (int side = 0; side < 6; ++side) {
        const auto within = [side, eye](const SignVertex& corner) {
            const glm::vec4& clip = corner.clip_positions[eye];
            return (side % 2 == 0 ? clip[side / 2] : -clip[side / 2]) <= clip.w;
        };
        if (std::ranges::none_of(corners, within)) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::size_t SignMesh::build(const DrawList& list, const Eyes& eyes) {
    queue(list, eyes);
    vertices_.clear();
    runs_.clear();
    std::size_t uploaded_bytes = 0;
    for (const QueuedSign& queued : queue_) {
        if (queued.number < list.gauges.size()) {
            add_gauge(queued, list.gauges[queued.number]);
        } else {
            add_label(queued, list.labels[queued.number - list.gauges.size()], uploaded_bytes);
        }
    }
    return uploaded_bytes;
}

void SignMesh::queue(const DrawList& list, const Eyes& eyes) {
    const std::array to_clip{eyes.to_clip(0), eyes.to_clip(eyes.count() - 1)};
    const auto project = [&to_clip](Plane plane) {
        plane[2].w = 1;
        return std::array{to_clip[0] * plane, to_clip[1] * plane};
    };
    queue_.clear();
    const auto add = [&](const DrawSign& sign, SignLayer layer_in_world) {
        if (!sign.screen) {
            const Plane plane = around_head(sign, eyes.pose());
            const float nearness = glm::dot(plane[2], eyes.pose()[2]);
            queue_.push_back({layer_in_world, std::isnan(nearness) ? 0 : nearness, queue_.size(),
                              project(plane)});
        } else if (eyes.count() == 1) {
            const Plane plane = on_screen(*sign.screen, eyes.framebuffer().size);
            queue_.push_back({SignLayer::screen, 0, queue_.size(), {plane, plane}});
        } else {
            queue_.push_back(
                {SignLayer::screen, 0, queue_.size(), project(on_pane(*sign.screen, eyes.pose()))});
        }
    };
    for (const DrawGauge& gauge : list.gauges) {
        add(gauge.sign, gauge.sign.color.a < 1 ? SignLayer::blended : SignLayer::solid);
    }
    for (const DrawLabel& label : list.labels) {
        add(label.sign, SignLayer::blended);
    }
    std::ranges::sort(queue_, {}, [](const QueuedSign& queued) {
        return std::tuple{queued.layer, queued.nearness, queued.number};
    });
}

void SignMesh::add_gauge(const QueuedSign& queued, const DrawGauge& gauge) {
    const glm::vec2 half = gauge.size / 2.0F;
    const float split = half.x * (2 * gauge.fill - 1);
    add_quad(queued, {.box = {-half, {split, half.y}}, .uv = no_glyph}, gauge.sign.color);
    add_quad(queued, {.box = {{split, -half.y}, half}, .uv = no_glyph},
             {gauge.background, gauge.sign.color.a});
}

void SignMesh::add_label(const QueuedSign& queued, const DrawLabel& label,
                         std::size_t& uploaded_bytes) {
    if (label.text.empty()) {
        return;
    }
    const Font& font = atlas_.font(label.font, label.font_revision);
    for (const auto& [glyph, pen] : typeset(label.text, font, label.align)) {
        GlyphImage quad = atlas_.image(font, glyph, uploaded_bytes);
        if (quad.page != 0) {
            quad.box = {(pen + quad.box.low) * label.size, (pen + quad.box.high) * label.size};
            add_quad(queued, quad, label.sign.color);
        }
    }
}

void SignMesh::add_quad(const QueuedSign& queued, const GlyphImage& quad, glm::vec4 color) {
    const auto corner = [&](bool right, bool top) {
        const auto of = [=](const Rectangle& rectangle) {
            return glm::mix(rectangle.low, rectangle.high, glm::bvec2{right, top});
        };
        const glm::vec3 point{of(quad.box), 1};
        return SignVertex{{queued.planes[0] * point, queued.planes[1] * point}, color, of(quad.uv)};
    };
    const std::array corners{corner(false, false), corner(true, false), corner(false, true),
                             corner(true, true)};
    if (!may_see(corners, 0) && !may_see(corners, 1)) {
        return;
    }
    const auto continues = [&](const SignRun& run) {
        return run.layer == queued.layer &&
               (run.page == quad.page || run.page == 0 || quad.page == 0);
    };
    if (runs_.empty() || !continues(runs_.back())) {
        runs_.push_back({.layer = queued.layer, .first = static_cast<GLint>(vertices_.size())});
    }
    runs_.back().page = std::max(runs_.back().page, quad.page);
    runs_.back().count += 6;
    for (const int index : {0, 1, 2, 2, 1, 3}) {
        vertices_.push_back(corners[index]);
    }
}

}  // namespace troupe::renderer
