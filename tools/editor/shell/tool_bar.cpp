#include "tool_bar.hpp"

#include "as_label.hpp"
#include "shortcut.hpp"
#include "ui.hpp"
#include "view/manipulation.hpp"

#include <troupe/spatial/spatial.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

/// A row of buttons. Returns the step that was pressed.
std::optional<float> choose_step(const char* title, const char* unit,
                                 std::initializer_list<float> steps, float now) {
    std::optional<float> chosen;
    ImGui::PushID(title);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title);
    float start = 4 * ImGui::GetFontSize();
    for (const float step : steps) {
        ImGui::SameLine(std::exchange(start, 0), 2);
        if (toggle_button(fmt::format("{}{}", step, unit).c_str(), step == now, title)) {
            chosen = step;
        }
    }
    ImGui::PopID();
    return chosen;
}

}  // namespace

void ToolBar::draw(const std::vector<Actor>& grids) {
    const float line = ImGui::GetFontSize();
    const auto tool = [&](const char* label, Tool which, const char* help) {
        if (toggle_button(label, tool_ == which, help)) {
            tool_ = which;
        }
        ImGui::SameLine(0, line * (which == Tool::scale ? 0.6F : 0.15F));
    };
    ImGui::BeginDisabled(session_.playback() != nullptr);
    tool("Move", Tool::move, "W");
    tool("Turn", Tool::turn, "E");
    tool("Scale", Tool::scale, "R");
    own_axes_ ^= toggle_button("Own axes", own_axes_, "Use the actor's axes, not the world's (X)");
    ImGui::SameLine(0, line * 0.15F);
    shares_pivot_ ^= toggle_button("Pivot", shares_pivot_,
                                   "Several actors turn and scale about their common middle (V)");
    ImGui::SameLine(0, line * 0.6F);
    snaps_ ^= toggle_button("Snap", snaps_, "G, or hold Ctrl");
    ImGui::SameLine(0, line * 0.15F);
    choose_snap(grids);
    ImGui::EndDisabled();
}

void ToolBar::choose_snap(const std::vector<Actor>& grids) {
    const Actor active = active_grid(grids);
    const std::string now = tool_ == Tool::turn    ? fmt::format("{}°", steps_.degrees)
                            : tool_ == Tool::scale ? fmt::format("×{}", steps_.scale)
                            : active               ? as_label(session_.path_of(active))
                                                   : fmt::format("{} m", metres_.value_or(1));
    ImGui::SetNextItemWidth(6 * ImGui::GetFontSize());
    if (!ImGui::BeginCombo("##snap", now.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    if (const auto step = choose_step("Move", " m", {0.001F, 0.01F, 0.05F, 0.1F, 0.25F, 0.5F, 1},
                                      active ? 0 : metres_.value_or(1))) {
        metres_ = step;
        snaps_ = true;
    }
    for (const Actor grid : grids) {
        if (const std::string path = session_.path_of(grid);
            ImGui::Selectable(as_label("To the grid " + path).c_str(), grid == active)) {
            grid_ = path;
            metres_.reset();
        }
    }
    for (const auto& [step, chosen] :
         {std::pair{&steps_.degrees,
                    choose_step("Turn", "°", {1, 5, 15, 30, 45, 90}, steps_.degrees)},
          {&steps_.scale, choose_step("Scale", "", {0.01F, 0.1F, 0.25F, 0.5F, 1}, steps_.scale)}}) {
        *step = chosen.value_or(*step);
        snaps_ = snaps_ || chosen;
    }
    ImGui::EndCombo();
}

void ToolBar::shortcuts(bool dragging) {
    snaps_ ^= shortcut(Button::g);
    if (dragging) {
        return;
    }
    for (const auto& [key, tool] :
         {std::pair{Button::w, Tool::move}, {Button::e, Tool::turn}, {Button::r, Tool::scale}}) {
        tool_ = shortcut(key) ? tool : tool_;
    }
    own_axes_ ^= shortcut(Button::x);
    shares_pivot_ ^= shortcut(Button::v);
}

Handles ToolBar::handles_of(const std::vector<Actor>& selection) const {
    const auto& spatial = session_.world().subsystem<Spatial>();
    Handles handles = Handles::at(tool_, spatial.world_matrix(selection.back()), own_axes_);
    handles.pixels = 6 * ImGui::GetFontSize();
    if (shares_pivot_ && selection.size() > 1) {
        Box origins;
        for (const Actor actor : selection) {
            origins.add(spatial.world_matrix(actor)[3]);
        }
        handles.origin = origins.centre();
        handles.is_pivot = true;
    }
    return handles;
}

bool ToolBar::snaps() const {
    return snaps_ != ImGui::GetIO().KeyCtrl;
}

Snap ToolBar::snap(const std::vector<Actor>& grids) const {
    return snaps() ? snap_to(session_.world(), active_grid(grids), metres_.value_or(1)) : Snap{};
}

Actor ToolBar::active_grid(const std::vector<Actor>& grids) const {
    if (grids.empty() || metres_) {
        return {};
    }
    const auto chosen = std::ranges::find(grids, session_.actor_at(grid_));
    return chosen != grids.end() ? *chosen : grids.front();
}

}  // namespace troupe::editor
