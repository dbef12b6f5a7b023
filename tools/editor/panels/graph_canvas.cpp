#include "panels/graph_canvas.hpp"

#include "panels/workbench.hpp"
#include "shell/ui.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

using Part = GraphCanvas::Part;

constexpr ImU32 wire_color = IM_COL32(70, 215, 235, 200);
constexpr ImU32 binding_color = IM_COL32(200, 140, 255, 200);
constexpr ImU32 glow_color = IM_COL32(255, 200, 40, 255);
constexpr ImU32 port_color = IM_COL32(120, 225, 120, 255);

float graph_row() {
    return std::round(ImGui::GetFontSize() * 1.3F);
}

ImU32 glowing(ImU32 color, float glow) {
    return ImGui::GetColorU32(ImLerp(ImColor{color}.Value, ImColor{glow_color}.Value, glow));
}

std::string title_of(const GraphBox& box) {
    return box.key.empty() ? "any" : box.key.substr(box.key.starts_with("/:") ? 2 : 0);
}

void arrow(glm::vec2 from, glm::vec2 to, ImU32 color, float glow) {
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const float tip = ImGui::GetFontSize() / 2;
    const glm::vec2 base = to - glm::vec2{tip, 0};
    // An arrow that leads back swings below the boxes.
    const glm::vec2 bend =
        to.x > from.x ? glm::vec2{(to.x - from.x) / 2, 0} : glm::vec2{9, 7} * tip;
    out.AddBezierCubic(to_imgui(from), to_imgui(from + bend),
                       to_imgui(base + (bend * glm::vec2{-1, 1})), to_imgui(base),
                       glowing(color, glow), 1.5F + (2 * glow));
    out.AddTriangleFilled(to_imgui(to), to_imgui(base + glm::vec2{0, tip / 2}),
                          to_imgui(base - glm::vec2{0, tip / 2}), glowing(color, glow));
}

}  // namespace

GraphCanvas::Action GraphCanvas::draw(const std::string& name, const Graph& graph,
                                      const Look& look) {
    Action action;
    lay_out(name, graph);
    draw_arrows(graph, look);
    for (std::size_t index = 0; index < graph.size(); ++index) {
        ImGui::PushID(graph[index].key.c_str());
        draw_box(graph[index], index, look, action);
        if (!look.port_doc.empty() && !graph[index].key.starts_with('@')) {
            draw_port(index, look, action);
        }
        ImGui::PopID();
    }
    // Dragging the background scrolls.
    ImGui::SetCursorScreenPos(ImGui::GetWindowPos());
    if (const ImVec2 size = ImGui::GetCurrentWindow()->InnerRect.GetSize();
        size.x > 0 && size.y > 0) {
        const ImVec2 extent = ImGui::GetCurrentWindow()->DC.CursorMaxPos;
        ImGui::InvisibleButton(
            "background", size,
            ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
        ImGui::GetCurrentWindow()->DC.CursorMaxPos = to_imgui(to_glm(extent) + (2 * graph_row()));
    }
    if (ImGui::IsItemActive()) {
        ImGui::SetScrollX(ImGui::GetScrollX() - ImGui::GetIO().MouseDelta.x);
        ImGui::SetScrollY(ImGui::GetScrollY() - ImGui::GetIO().MouseDelta.y);
    }
    return action;
}

void GraphCanvas::lay_out(const std::string& name, const Graph& graph) {
    const float row = graph_row();
    const auto width_of = [row](const std::string& text) {
        return std::min(ImGui::CalcTextSize(text.c_str()).x, 11 * row) + (1.6F * row);
    };
    frames_.assign(graph.size(), {});
    shift_of_.clear();
    // The width of each column, and how far down it is filled.
    std::map<std::size_t, glm::vec2> columns;
    for (std::size_t index = 0; index < graph.size(); ++index) {
        const GraphBox& box = graph[index];
        glm::vec2 size{width_of(title_of(box)), row * static_cast<float>(box.lines.size() + 1)};
        for (const GraphLine& line : box.lines) {
            size.x = std::max(size.x, width_of(line.text));
        }
        glm::vec2& column = columns[box.column];
        frames_[index] = {{0, column.y}, size};
        column = {std::max(column.x, size.x), column.y + size.y + (row / 2)};
        shift_of_.push_back(&shifts_[name + '\n' + box.key]);
    }
    float left = 0;
    for (auto& [number, column] : columns) {
        left += std::exchange(column.x, left) + (2.2F * row);
    }
    const glm::vec2 origin = to_glm(ImGui::GetCursorScreenPos()) + glm::vec2{row, row / 4};
    for (std::size_t index = 0; index < graph.size(); ++index) {
        glm::vec2& corner = frames_[index].corner;
        corner.x = columns[graph[index].column].x;
        *shift_of_[index] = glm::max(*shift_of_[index], -corner);
        corner = glm::round(corner + origin + *shift_of_[index]);
    }
}

void GraphCanvas::draw_arrows(const Graph& graph, const Look& look) const {
    const auto at = [&](std::size_t box, std::size_t row, float side) {
        return frames_[box].corner + glm::vec2{frames_[box].size.x * side,
                                               graph_row() * (static_cast<float>(row) + 0.5F)};
    };
    for (std::size_t box = 0; box < graph.size(); ++box) {
        for (const std::size_t next : graph[box].next) {
            arrow(at(box, 0, 1), at(next, 0, 0), wire_color, 0);
        }
        for (std::size_t index = 0; index < graph[box].lines.size(); ++index) {
            const GraphLine& line = graph[box].lines[index];
            if (const std::size_t other = line.to.value_or(box); other != box && line.is_binding) {
                arrow(at(other, 0, 1), at(box, index + 1, 0), binding_color,
                      look.glow({box, index}));
            } else if (other != box) {
                arrow(at(box, index + 1, 1), at(other, 0, 0), wire_color, look.glow({box, index}));
            }
        }
    }
}

void GraphCanvas::draw_box(const GraphBox& box, std::size_t index, const Look& look,
                           Action& action) {
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const glm::vec2 size{frames_[index].size.x - graph_row(), graph_row()};
    for (std::size_t row = 0; row <= box.lines.size(); ++row) {
        const GraphLine* line = row > 0 ? &box.lines[row - 1] : nullptr;
        const Part part{index, line != nullptr ? std::optional{row - 1} : std::nullopt};
        const glm::vec2 corner =
            frames_[index].corner + glm::vec2{0, size.y * static_cast<float>(row)};
        const ImVec2 end = to_imgui(corner + size + glm::vec2{graph_row(), 0});
        const std::string text =
            line == nullptr ? title_of(box) : (line->to == index ? "↺ " : "") + line->text;
        ImGui::PushID(static_cast<int>(row));
        ImGui::SetCursorScreenPos(to_imgui(corner));
        if (ImGui::InvisibleButton("row", to_imgui(size))) {
            action = {Action::Kind::select, part};
        }
        if (ImGui::IsItemActive()) {
            *shift_of_[index] += to_glm(ImGui::GetIO().MouseDelta);
        }
        wrapped_tooltip(text);
        const ImGuiCol fill = look.is_selected(part) ? ImGuiCol_ButtonActive
                              : line == nullptr      ? ImGuiCol_Button
                                                     : ImGuiCol_FrameBg;
        out.AddRectFilled(to_imgui(corner), end,
                          glowing(ImGui::GetColorU32(fill), look.glow(part) * 0.55F));
        ImGui::RenderTextClipped(to_imgui(corner + glm::vec2{size.y / 4, 0}),
                                 to_imgui(corner + size + glm::vec2{size.y / 4, 0}), text.c_str(),
                                 nullptr, nullptr, {0, 0.5F});
        if (ImGui::BeginPopupContextItem("menu")) {
            if (ImGui::MenuItem("Remove")) {
                action = {Action::Kind::remove, part};
            }
            ImGui::EndPopup();
        }
        ImGui::PopID();
    }
}

void GraphCanvas::draw_port(std::size_t index, const Look& look, Action& action) const {
    const float row = graph_row();
    const glm::vec2 corner = frames_[index].corner + glm::vec2{frames_[index].size.x - row, 0};
    const glm::vec2 mouse = to_glm(ImGui::GetMousePos());
    ImGui::SetCursorScreenPos(to_imgui(corner));
    ImGui::InvisibleButton("port", {row, row});
    wrapped_tooltip(look.port_doc);
    ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(corner + (row / 2)), row / 4, port_color);
    if (ImGui::IsItemActive()) {
        arrow(corner + (row / 2), mouse, port_color, 0);
    }
    if (ImGui::IsItemDeactivated()) {
        action = {Action::Kind::join, {index}};
        for (std::size_t other = 0; other < frames_.size(); ++other) {
            const auto& [from, size] = frames_[other];
            action.to =
                other != index && glm::clamp(mouse, from, from + size) == mouse ? other : action.to;
        }
    }
}

}  // namespace troupe::editor
