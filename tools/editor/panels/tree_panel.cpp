#include "panels/tree_panel.hpp"

#include "document/actor_paths.hpp"
#include "panels/actor_commands.hpp"
#include "panels/asset_browser.hpp"
#include "shell/ui.hpp"
#include "shortcut.hpp"

#include <troupe/behaviours/visibility.hpp>
#include <troupe/spatial/spatial.hpp>

#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr const char* payload = "actors";
constexpr ImU32 inherited_color = IM_COL32(130, 175, 215, 255);

constexpr ImU32 spawned_color = IM_COL32(140, 210, 140, 255);

float row_height() {
    return std::round(ImGui::GetFontSize() * 1.4F);
}

void paint_eye(glm::vec2 middle, bool shown, ImU32 color) {
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const float size = ImGui::GetFontSize() * 0.45F;
    const auto at = [&](float x, float y) { return to_imgui(middle + (glm::vec2{x, y} * size)); };
    for (const float side : {-1.2F, 1.2F}) {
        out.AddBezierQuadratic(at(-1, 0), at(0, side), at(1, 0), color, 1);
    }
    if (shown) {
        out.AddCircleFilled(at(0, 0), size / 3, color);
    } else {
        out.AddLine(at(-0.9F, 0.8F), at(0.8F, -0.9F), color, 1.5F);
    }
}

}  // namespace

void TreePanel::start_search() {
    search_wanted_ = true;
    claim_text_input();
}

void TreePanel::start_renaming() {
    const std::string path = session_.selected();
    if (!session_.document().actors().writes(path)) {
        // The rename will be refused, and the refusal tells the user why.
        rename_actor(session_, path, last_part(path));
        return;
    }
    renaming_ = path;
    new_name_ = path == session_.opened_prefab() ? path.substr(2)
                : is_numbered(last_part(path))   ? ""
                                                 : last_part(path);
    renaming_begun_ = false;
    search_.clear();
    selection_.clear();
    claim_text_input();
}

void TreePanel::walk(int by) {
    const auto count = std::ssize(rows_.rows());
    const auto now =
        static_cast<std::ptrdiff_t>(rows_.row_of(session_.shown_at(session_.selected())));
    if (count > 0) {
        session_.select(
            {rows_.path(now == count ? 0 : std::clamp<std::ptrdiff_t>(now + by, 0, count - 1))});
    }
}

void TreePanel::fold(bool open) {
    const Actor actor = session_.shown_at(session_.selected());
    const std::size_t row = rows_.row_of(actor);
    if (row < rows_.rows().size() && (open || rows_.rows()[row].open)) {
        rows_.set_open(actor, open);
    } else if (!open && actor.parent()) {
        session_.select({session_.path_of(actor.parent())});
    }
}

void TreePanel::select_all() {
    std::vector<std::string> paths;
    for (std::size_t row = 0; row < rows_.rows().size(); ++row) {
        if (rows_.rows()[row].matches) {
            paths.push_back(rows_.path(row));
        }
    }
    session_.select(std::move(paths));
}

void TreePanel::follow_selection() {
    if (selection_ == session_.selection()) {
        return;
    }
    selection_ = session_.selection();
    selected_ = {selection_.begin(), selection_.end()};
    if (const Actor last = session_.shown_at(session_.selected())) {
        rows_.reveal(last);
        scroll_to_row_ = rows_.row_of(last);
    }
}

void TreePanel::draw_search() {
    if (std::exchange(search_wanted_, false)) {
        focus_next();
        claim_text_input();
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemInnerSpacing.x);
    edit_text("##search", "Search names and tags", search_, ImGuiInputTextFlags_AutoSelectAll);
    const bool left = ImGui::IsItemDeactivated();
    if (left && shortcut(Button::escape)) {
        search_.clear();
        selection_.clear();
    }
    rows_.search(search_);
    if (left && shortcut(Button::enter)) {
        const auto& rows = rows_.rows();
        if (const auto first = std::ranges::find_if(rows, &TreeRows::Row::matches);
            first != rows.end()) {
            session_.select({rows_.path(first - rows.begin())});
        }
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    if (ImGui::Button(search_.empty() ? "+" : "✕", {ImGui::GetFrameHeight(), 0})) {
        bench_.later([this] {
            selection_.clear();
            if (std::exchange(search_, {}).empty() && add_actor(session_, {})) {
                start_renaming();
            }
        });
    }
    wrapped_tooltip(search_.empty() ? "Add an actor (Ctrl+N)" : "End the search");
}

void TreePanel::draw() {
    if (!session_.opened_prefab().empty() &&
        toggle_button("◀ Back to the scene", true,
                      "This is a prefab. Its instances follow each change. (Ctrl+Shift+I)", -1)) {
        bench_.later([this] { session_.open_prefab({}); });
    }
    draw_search();
    follow_selection();
    const float height = row_height();
    ImGui::BeginChild("rows");
    if (const auto row = std::exchange(scroll_to_row_, std::nullopt);
        row && *row < rows_.rows().size()) {
        const float top = static_cast<float>(*row) * height;
        ImGui::SetScrollY(
            std::min(std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight()), top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows_.rows().size()), height);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(rows_.path(row).c_str());
            draw_row(row);
            ImGui::PopID();
        }
    }
    draw_blank_space();
    if (std::exchange(menu_wanted_, false)) {
        ImGui::OpenPopup("menu");
    }
    if (ImGui::BeginPopup("menu")) {
        menu_();
        ImGui::EndPopup();
    }
    ImGui::EndChild();
}

void TreePanel::draw_row(std::size_t index) {
    const TreeRows::Row row = rows_.rows()[index];
    const float height = row_height();
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size{std::max(ImGui::GetContentRegionAvail().x - height, 1.0F), height};
    const float indent = std::min(static_cast<float>(row.depth) * ImGui::GetFontSize(), size.x / 2);
    const float text_top = corner.y + std::round((height - ImGui::GetFontSize()) / 2);
    const bool selected = selected_.contains(rows_.path(index));
    ImDrawList& out = *ImGui::GetWindowDrawList();
    if (rows_.path(index) != renaming_) {
        const bool pressed = ImGui::InvisibleButton("row", to_imgui(size));
        const float x = ImGui::GetMousePos().x - corner.x - indent;
        if (pressed && row.has_children && x >= 0 && x < ImGui::GetFontSize()) {
            bench_.later([this, row] { rows_.set_open(row.actor, !row.open); });
        } else if (pressed || (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !selected)) {
            click(index);
        }
        menu_wanted_ |= ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
        if (selected || ImGui::IsItemHovered()) {
            out.AddRectFilled(to_imgui(corner), to_imgui(corner + size + glm::vec2{height, 0}),
                              ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_Button));
        }
        drag_and_drop(index);
    }
    if (row.has_children) {
        ImGui::RenderArrow(&out, {corner.x + indent + 2, text_top + 2},
                           ImGui::GetColorU32(ImGuiCol_TextDisabled),
                           row.open ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
    }
    ImGui::SetCursorScreenPos({corner.x + indent + ImGui::GetFontSize() + 2, text_top});
    ImGui::PushClipRect(to_imgui(corner), to_imgui(corner + size), true);
    draw_name(index);
    ImGui::PopClipRect();
    ImGui::SetCursorScreenPos({corner.x + size.x, corner.y});
    draw_eye(index);
    ImGui::SetCursorScreenPos({corner.x, corner.y + height});
}

void TreePanel::draw_name(std::size_t index) {
    const std::string& path = rows_.path(index);
    const TreeRows::Row& row = rows_.rows()[index];
    if (path != renaming_) {
        const std::string name =
            path == session_.opened_prefab() ? path.substr(2) : last_part(path);
        const std::string prefab = session_.document().actors().prefab_of(path);
        const bool dim =
            !row.matches || !session_.shown().subsystem<Spatial>().appearance(row.actor).visible;
        ImGui::PushStyleColor(ImGuiCol_Text, dim ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                                             : session_.document().actors().writes(path)
                                                 ? ImGui::GetColorU32(ImGuiCol_Text)
                                             : session_.actor_at(path) ? inherited_color
                                                                       : spawned_color);
        // Ids in other lanes are long, and differ at their ends.
        constexpr std::size_t digits = 6;
        name.starts_with('#') && name.size() > digits + 1
            ? ImGui::Text("unnamed #…%s", &name[name.size() - digits])
            : ImGui::Text("%s%s", name.starts_with('#') ? "unnamed " : "", name.c_str());
        ImGui::PopStyleColor();
        ImGui::SameLine();
        ImGui::TextDisabled("%s", std::filesystem::path{prefab}.filename().c_str());
        return;
    }
    if (!std::exchange(renaming_begun_, true)) {
        focus_next();
    }
    claim_text_input();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 0});
    ImGui::SetNextItemWidth(-row_height());
    edit_text("##name", "", new_name_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (ImGui::IsItemDeactivated() || (!ImGui::IsItemActive() && ImGui::IsAnyMouseDown())) {
        if (!new_name_.empty() && !shortcut(Button::escape)) {
            bench_.later([this, path, name = new_name_] { rename_actor(session_, path, name); });
        }
        renaming_.clear();
    }
}

void TreePanel::draw_eye(std::size_t index) {
    const Actor actor = rows_.rows()[index].actor;
    const Visibility* visibility = actor.get<Visibility>();
    const bool own = visibility != nullptr && visibility->visible().has_value();
    const bool shown = session_.shown().subsystem<Spatial>().appearance(actor).visible;
    const glm::vec2 size{row_height()};
    const glm::vec2 middle = to_glm(ImGui::GetCursorScreenPos()) + (size / 2.0F);
    if (ImGui::InvisibleButton("eye", to_imgui(size))) {
        bench_.later([this, path = rows_.path(index)] { toggle_visible(session_, {path}); });
    }
    wrapped_tooltip(own ? (shown ? "It shows itself" : "It hides itself")
                        : (shown ? "Shown, as nothing hides it" : "Hidden by an actor above it"));
    paint_eye(middle, shown,
              ImGui::GetColorU32(ImGuiCol_Text, own || ImGui::IsItemHovered() ? 1 : 0.3F));
}

void TreePanel::click(std::size_t index) {
    const ImGuiIO& io = ImGui::GetIO();
    const std::size_t last =
        io.KeyShift ? rows_.row_of(session_.shown_at(session_.selected())) : index;
    if (io.KeyCtrl) {
        bench_.later([this, path = rows_.path(index)] { session_.toggle_selected(path); });
        return;
    }
    std::vector<std::string> paths = io.KeyShift ? selection_ : std::vector<std::string>{};
    for (std::size_t row = last < rows_.rows().size() ? last : index;;
         row += row < index ? 1 : -1) {
        if (!io.KeyShift || !selected_.contains(rows_.path(row))) {
            paths.push_back(rows_.path(row));
        }
        if (row == index) {
            break;
        }
    }
    const bool twice = io.MouseClickedLastCount[ImGuiMouseButton_Left] == 2 && paths == selection_;
    bench_.later([this, paths, twice] {
        session_.select(paths);
        if (twice) {
            start_renaming();
        }
    });
}

void TreePanel::drag_and_drop(std::size_t index) {
    const std::string& path = rows_.path(index);
    const ImRect box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    if (ImGui::BeginDragDropSource()) {
        if (ImGui::GetDragDropPayload() == nullptr ||
            !ImGui::GetDragDropPayload()->IsDataType(payload)) {
            dragged_ = selected_.contains(path) ? selection_ : std::vector{path};
        }
        ImGui::SetDragDropPayload(payload, nullptr, 0);
        dragged_.size() == 1 ? ImGui::TextUnformatted(last_part(path).c_str())
                             : ImGui::Text("%zu actors", dragged_.size());
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) {
        return;
    }
    if (const std::optional<std::string> asset = dropped_asset(placeable_payload)) {
        bench_.later([this, prefab = *asset, path] { place_inside(session_, prefab, path); });
    }
    const float along = (ImGui::GetMousePos().y - box.Min.y) / box.GetHeight();
    const bool written = ImGui::GetDragDropPayload()->IsDataType(payload) &&
                         session_.document().actors().writes(path);
    const bool above = written && along < 0.25F;
    const bool below = written && along > 0.75F && !rows_.rows()[index].open;
    ImGui::GetWindowDrawList()->AddRect({box.Min.x, below ? box.Max.y - 1 : box.Min.y},
                                        {box.Max.x, above ? box.Min.y + 1 : box.Max.y},
                                        ImGui::GetColorU32(ImGuiCol_DragDropTarget));
    if (ImGui::AcceptDragDropPayload(payload, ImGuiDragDropFlags_AcceptNoDrawDefaultRect) !=
        nullptr) {
        drop(above || below ? parent_path(path) : path, above   ? path
                                                        : below ? next_sibling(session_, path)
                                                                : "");
    }
    ImGui::EndDragDropTarget();
}

void TreePanel::draw_blank_space() {
    if (rows_.rows().empty()) {
        ImGui::TextDisabled(search_.empty() ? "No actors yet." : "Nothing matches.");
    }
    const glm::vec2 room = to_glm(ImGui::GetContentRegionAvail());
    if (ImGui::InvisibleButton("blank", to_imgui(glm::max(room, row_height())))) {
        bench_.later([this] { session_.select({}); });
    }
    menu_wanted_ |= ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    if (ImGui::BeginDragDropTarget()) {
        if (ImGui::AcceptDragDropPayload(payload) != nullptr) {
            drop({}, {});
        }
        ImGui::EndDragDropTarget();
    }
}

void TreePanel::drop(std::string parent, std::string before) {
    bench_.later([this, parent = std::move(parent), before = std::move(before)] {
        reparent(session_, dragged_, parent, before);
    });
}

}  // namespace troupe::editor
