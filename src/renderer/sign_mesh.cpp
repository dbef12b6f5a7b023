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

/// From a sign's X, Y and 1 to the eye's space.
glm::mat3x4 before_eye(const DrawSign& sign, const glm::mat3& to_eye, glm::vec3 eye) {
    glm::vec3 right = to_eye * sign.world[0];
    glm::vec3 up = to_eye * sign.world[1];
    if (sign.billboard) {
        right = {glm::length(right), 0, 0};
        up = {0, glm::length(up), 0};
    }
    return {glm::vec4{right, 0}, glm::vec4{up, 0}, glm::vec4{to_eye * (sign.world[3] - eye), 1}};
}

/// False for corners that are all beyond one side of the view, or are not numbers.
bool may_see(const std::array<SignVertex, 4>& corners) {
    for (int side = 0; side < 6; ++side) {
        const auto within = [side](const SignVertex& corner) {
            const float along = corner.clip_position[side / 2];
            return (side % 2 == 0 ? along : -along) <= corner.clip_position.w;
        };
        if (std::ranges::none_of(corners, within)) {
            return false;
        }
    }
    return true;
}

}  // namespace

std::size_t SignMesh::build(const DrawList& list, const View& view) {
    queue(list, view);
    vertices_.clear();
    runs_.clear();
    std::size_t uploaded_bytes = 0;
    for (const Turn& turn : turns_) {
        if (turn.number < list.gauges.size()) {
            add_gauge(turn, list.gauges[turn.number]);
        } else {
            add_label(turn, list.labels[turn.number - list.gauges.size()], uploaded_bytes);
        }
    }
    return uploaded_bytes;
}

void SignMesh::queue(const DrawList& list, const View& view) {
    const glm::mat3 to_eye = glm::inverse(glm::mat3{view.pose});
    turns_.clear();
    const auto add = [&](const DrawSign& sign, SignLayer layer_in_world) {
        if (sign.screen) {
            turns_.push_back({SignLayer::screen, 0, turns_.size(),
                              on_screen(*sign.screen, view.framebuffer.size)});
        } else {
            const Plane plane = before_eye(sign, to_eye, view.pose[3]);
            const float nearness = std::isnan(plane[2].z) ? 0 : plane[2].z;
            turns_.push_back({layer_in_world, nearness, turns_.size(), view.projection * plane});
        }
    };
    for (const DrawGauge& gauge : list.gauges) {
        add(gauge.sign, gauge.sign.color.a < 1 ? SignLayer::blended : SignLayer::solid);
    }
    for (const DrawLabel& label : list.labels) {
        add(label.sign, SignLayer::blended);
    }
    std::ranges::sort(turns_, {}, [](const Turn& turn) {
        return std::tuple{turn.layer, turn.nearness, turn.number};
    });
}

void SignMesh::add_gauge(const Turn& turn, const DrawGauge& gauge) {
    const glm::vec2 half = gauge.size / 2.0F;
    const float split = half.x * (2 * gauge.fill - 1);
    add_quad(turn, {.box = {-half, {split, half.y}}, .uv = no_glyph}, gauge.sign.color);
    add_quad(turn, {.box = {{split, -half.y}, half}, .uv = no_glyph},
             {gauge.background, gauge.sign.color.a});
}

void SignMesh::add_label(const Turn& turn, const DrawLabel& label, std::size_t& uploaded_bytes) {
    if (label.text.empty()) {
        return;
    }
    const Font& font = atlas_.font(label.font);
    for (const auto& [glyph, pen] : typeset(label.text, font, label.align)) {
        GlyphImage quad = atlas_.image(font, glyph, uploaded_bytes);
        if (quad.page != 0) {
            quad.box = {(pen + quad.box.low) * label.size, (pen + quad.box.high) * label.size};
            add_quad(turn, quad, label.sign.color);
        }
    }
}

void SignMesh::add_quad(const Turn& turn, const GlyphImage& quad, glm::vec4 color) {
    const auto corner = [&](bool right, bool top) {
        const auto of = [=](const Rectangle& rectangle) {
            return glm::mix(rectangle.low, rectangle.high, glm::bvec2{right, top});
        };
        return SignVertex{turn.plane * glm::vec3{of(quad.box), 1}, color, of(quad.uv)};
    };
    const std::array corners{corner(false, false), corner(true, false), corner(false, true),
                             corner(true, true)};
    if (!may_see(corners)) {
        return;
    }
    const auto continues = [&](const SignRun& run) {
        return run.layer == turn.layer &&
               (run.page == quad.page || run.page == 0 || quad.page == 0);
    };
    if (runs_.empty() || !continues(runs_.back())) {
        runs_.push_back({.layer = turn.layer, .first = static_cast<GLint>(vertices_.size())});
    }
    runs_.back().page = std::max(runs_.back().page, quad.page);
    runs_.back().count += 6;
    for (const int index : {0, 1, 2, 2, 1, 3}) {
        vertices_.push_back(corners[index]);
    }
}

}  // namespace troupe::renderer
