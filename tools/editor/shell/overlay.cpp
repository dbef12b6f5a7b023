#include "overlay.hpp"

#include "ui.hpp"

#include <troupe/spatial/spatial.hpp>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace troupe::editor {
namespace {

constexpr std::size_t most_markers = 500;
constexpr ImU32 selection_color = IM_COL32(255, 160, 40, 255);
constexpr ImU32 shade = IM_COL32(0, 0, 0, 170);
constexpr std::array<ImU32, 3> axis_colors{IM_COL32(240, 70, 70, 255), IM_COL32(110, 215, 70, 255),
                                           IM_COL32(70, 130, 255, 255)};

float unit() {
    return ImGui::GetFontSize() / 15;
}

ImU32 faded(ImU32 color, unsigned alpha) {
    return (color & ~IM_COL32_A_MASK) | (alpha << IM_COL32_A_SHIFT);
}

void draw_tip(ImDrawList& out, glm::vec2 base, glm::vec2 heading, float length, ImU32 color) {
    const glm::vec2 ahead = heading * (length / std::max(glm::length(heading), 1e-6F));
    const glm::vec2 side = glm::vec2{-ahead.y, ahead.x} * 0.4F;
    out.AddTriangleFilled(to_imgui(base + ahead), to_imgui(base + side), to_imgui(base - side),
                          color);
}

}  // namespace

Overlay Overlay::of(World& world, const Survey& found, const std::vector<Actor>& selection,
                    const Lens& lens) {
    const auto& spatial = world.subsystem<Spatial>();
    const std::unordered_set<Actor> selected{selection.begin(), selection.end()};
    const auto place = [&](Actor actor) { return glm::vec3{spatial.world_matrix(actor)[3]}; };
    std::vector<std::pair<float, Marker>> seen;
    for (const Actor actor : found.marked) {
        const glm::vec3 point = place(actor);
        const std::optional<glm::vec2> pixel = lens.pixel(point);
        if (actor && pixel && glm::clamp(*pixel, glm::vec2{0}, lens.size) == *pixel) {
            seen.emplace_back(lens.depth(point), Marker{actor, *pixel, selected.contains(actor)});
        }
    }
    std::ranges::stable_sort(seen, {}, [](const auto& one) { return one.first; });
    Overlay overlay;
    for (const auto& [depth, marker] : seen) {
        if (marker.selected || overlay.markers.size() < most_markers) {
            overlay.markers.push_back(marker);
        }
    }
    for (const Connection& one : found.connections) {
        if (const auto ends = lens.line(place(one.from), place(one.to))) {
            const bool lit = selected.contains(one.from) || selected.contains(one.to);
            overlay.arrows.push_back({*ends, one.binding, lit ? one.label : ""});
        }
    }
    return overlay;
}

Actor Overlay::marker_at(glm::vec2 pixel) const {
    std::vector<Marker> under;
    std::ranges::copy_if(markers, std::back_inserter(under), [&](const Marker& marker) {
        return glm::distance(marker.pixel, pixel) < 8 * unit();
    });
    const auto current = std::ranges::find(under, true, &Marker::selected);
    if (under.empty()) {
        return {};
    }
    return current == under.end() || current + 1 == under.end() ? under.front().actor
                                                                : current[1].actor;
}

void Overlay::draw_markers(ImDrawList& out, glm::vec2 corner) const {
    for (const bool selected : {false, true}) {
        for (const Marker& marker : markers) {
            if (marker.selected == selected) {
                const ImVec2 centre = to_imgui(corner + marker.pixel);
                out.AddNgonFilled(centre, 6.5F * unit(), shade, 4);
                out.AddNgonFilled(centre, 4.5F * unit(),
                                  selected ? selection_color : IM_COL32(220, 225, 235, 220), 4);
            }
        }
    }
}

void Overlay::draw_arrows(ImDrawList& out, glm::vec2 corner) const {
    // Labels that would overlap are stacked in a column.
    std::map<std::pair<int, int>, float> labels_near;
    for (const auto& [ends, binding, label] : arrows) {
        const glm::vec2 from = corner + ends[0];
        const glm::vec2 to = corner + ends[1];
        const bool loop = glm::distance(from, to) < 4;
        if (loop && label.empty()) {
            continue;
        }
        // Bend the arrow to one side, so that arrows in opposite directions do not overlap.
        const glm::vec2 bend =
            loop ? glm::vec2{0, 60 * unit()} : glm::vec2{to.y - from.y, from.x - to.x} / 8.0F;
        const glm::vec2 third = loop ? glm::vec2{-40 * unit(), 0} : (to - from) / 3.0F;
        const glm::vec2 middle = ((from + to) / 2.0F) + (bend * 0.75F);
        const ImU32 color = faded(binding ? IM_COL32(200, 140, 255, 0) : IM_COL32(70, 215, 235, 0),
                                  label.empty() ? 90 : 255);
        out.AddBezierCubic(to_imgui(from), to_imgui(from + third + bend),
                           to_imgui(to - third + bend), to_imgui(to), color,
                           (label.empty() ? 1.0F : 2.0F) * unit(), 24);
        draw_tip(out, middle, loop ? -third : third, 10 * unit(), color);
        if (!label.empty()) {
            const glm::ivec2 cell{middle / (40 * unit())};
            const float row = labels_near[{cell.x, cell.y}]++;
            draw_caption(out, middle + (glm::vec2{10, 6 + (19 * row)} * unit()), color, label);
        }
    }
}

void draw_handles(ImDrawList& out, glm::vec2 corner, const Handles& handles, const Lens& lens,
                  std::optional<Handle> lit) {
    for (const auto& [handle, pixels] : handles.strokes(lens)) {
        const ImU32 own =
            handle.kind == Handle::Kind::centre ? IM_COL32_WHITE : axis_colors.at(handle.axis);
        const ImU32 color = handle == lit ? IM_COL32(255, 235, 80, 255) : own;
        std::vector<ImVec2> points;
        points.reserve(pixels.size());
        for (const glm::vec2 pixel : pixels) {
            points.push_back(to_imgui(corner + pixel));
        }
        const int count = static_cast<int>(points.size());
        if (handle.kind != Handle::Kind::axis) {
            out.AddConvexPolyFilled(points.data(), count, faded(color, 90));
            out.AddPolyline(points.data(), count, faded(color, 220), ImDrawFlags_Closed, unit());
            continue;
        }
        out.AddPolyline(points.data(), count, faded(shade, 90), 0, 5 * unit());
        out.AddPolyline(points.data(), count, color, 0, 3 * unit());
        const glm::vec2 end = corner + pixels.back();
        if (handles.tool == Tool::move) {
            const glm::vec2 heading = glm::normalize(pixels.back() - pixels.front());
            draw_tip(out, end - (heading * 7.0F * unit()), heading, 16 * unit(), color);
        } else if (handles.tool == Tool::scale) {
            out.AddRectFilled(to_imgui(end - (5 * unit())), to_imgui(end + (5 * unit())), color);
        }
    }
}

void draw_caption(ImDrawList& out, glm::vec2 top_left, ImU32 color, const std::string& text) {
    const glm::vec2 place = glm::round(top_left);
    const glm::vec2 margin = glm::vec2{4, 2} * unit();
    out.AddRectFilled(to_imgui(place - margin),
                      to_imgui(place + to_glm(ImGui::CalcTextSize(text.c_str())) + margin), shade,
                      3);
    out.AddText(to_imgui(place), color, text.c_str());
}

}  // namespace troupe::editor
