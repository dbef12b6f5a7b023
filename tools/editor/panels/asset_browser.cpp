#include "panels/asset_browser.hpp"

#include "panels/actor_commands.hpp"
#include "panels/prefab_commands.hpp"
#include "shell/ui.hpp"

#include <imgui_internal.h>

namespace troupe::editor {
namespace {

bool is_prefab(const Choice& asset) {
    return asset.note == "prefab" || asset.note == "in this scene" || asset.note == "included";
}

bool is_placeable(const Choice& asset) {
    return is_prefab(asset) || asset.note == "preset" || asset.note == "model";
}

bool opens(const Choice& asset) {
    return is_prefab(asset) || asset.note == "scene";
}

void centred_text(const std::string& text, glm::vec2 from, glm::vec2 to, ImGuiCol color) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(color));
    ImGui::RenderTextClipped(to_imgui(from), to_imgui(to), text.c_str(), nullptr, nullptr,
                             {0.5F, 0.5F});
    ImGui::PopStyleColor();
}

}  // namespace

std::optional<std::string> dropped_asset(const char* payload) {
    const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(payload);
    return dropped != nullptr ? std::optional<std::string>{static_cast<const char*>(dropped->Data)}
                              : std::nullopt;
}

void AssetBrowser::draw() {
    const bool pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                                   ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    const bool entered = !std::exchange(pointed_at_, pointed_at) && pointed_at;
    if (const auto names = session_.scene().prefab_names(); entered || names != scene_prefabs_) {
        scene_prefabs_ = names;
        assets_ = assets_of(session_);
    }
    ImGui::SetNextItemWidth(-1);
    edit_text("##search", "Search assets", search_);
    std::vector<const Choice*> shown;
    for (const Choice& asset : assets_) {
        if (!matching({{asset.name, {}, asset.note}}, search_).empty()) {
            shown.push_back(&asset);
        }
    }
    ImGui::BeginChild("assets", {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    const float width = ImGui::GetContentRegionAvail().x + gap;
    const auto columns =
        std::max(static_cast<std::size_t>(width / (4.2F * ImGui::GetFontSize())), std::size_t{1});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>((shown.size() + columns - 1) / columns));
    while (clipper.Step()) {
        for (std::size_t at = clipper.DisplayStart * columns;
             at < std::min(clipper.DisplayEnd * columns, shown.size()); ++at) {
            if (at % columns != 0) {
                ImGui::SameLine(0, gap);
            }
            ImGui::PushID(shown[at]->name.c_str());
            tile(*shown[at], std::floor((width / static_cast<float>(columns)) - gap));
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

void AssetBrowser::tile(const Choice& asset, float side) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 end = corner + side;
    ImGui::InvisibleButton("tile", {side, side + ImGui::GetFontSize()});
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const bool has_looks = is_placeable(asset) || opens(asset) || asset.note == "picture";
    if (const ImTextureID picture = has_looks ? thumbnails_.of(asset) : ImTextureID{}) {
        out.AddImage(picture, to_imgui(corner), to_imgui(end), {0, 1}, {1, 0});
    } else {
        out.AddRectFilled(to_imgui(corner), to_imgui(end), ImGui::GetColorU32(ImGuiCol_FrameBg));
        centred_text(is_prefab(asset) ? "prefab" : asset.note, corner, end, ImGuiCol_TextDisabled);
    }
    if (ImGui::IsItemHovered()) {
        out.AddRect(to_imgui(corner), to_imgui(end), ImGui::GetColorU32(ImGuiCol_ButtonActive), 0,
                    0, 2);
    }
    centred_text(std::filesystem::path{asset.name}.stem().string(), {corner.x, end.y},
                 {end.x, end.y + ImGui::GetFontSize()}, ImGuiCol_Text);
    wrapped_tooltip(asset.name + " (" + asset.note + ")\n" +
                    (asset.doc.empty() ? "" : asset.doc + ".\n") +
                    (is_placeable(asset) ? "Drag it into the viewport." : "Drag it onto a field.") +
                    (opens(asset) ? " Double-click to open it." : ""));
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        bench_.later([this, asset] { open(asset); });
    }
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(is_placeable(asset) ? placeable_payload : file_payload,
                                  asset.name.c_str(), asset.name.size() + 1);
        ImGui::TextUnformatted(asset.name.c_str());
        ImGui::EndDragDropSource();
    }
    if ((is_placeable(asset) || opens(asset)) && ImGui::BeginPopupContextItem("menu")) {
        menu(asset);
        ImGui::EndPopup();
    }
}

void AssetBrowser::menu(const Choice& asset) {
    if (ImGui::MenuItem("Place", nullptr, false, is_placeable(asset))) {
        bench_.later([this, asset] { place_prefab(session_, asset.name); });
    }
    if (ImGui::MenuItem("Open", nullptr, false, opens(asset))) {
        bench_.later([this, asset] { open(asset); });
    }
    if (ImGui::MenuItem("Move to a file…", nullptr, false, asset.note == "in this scene")) {
        bench_.later([this, asset] { ask_file_for(asset.name); });
    }
}

void AssetBrowser::open(const Choice& asset) {
    if (opens(asset)) {
        open_prefab(bench_.workspace, asset.name);
    } else if (is_placeable(asset)) {
        place_prefab(session_, asset.name);
    }
}

void AssetBrowser::ask_file_for(const std::string& prefab) {
    bench_.choose(
        "Move " + prefab + " to the file…", {{prefab + ".json"}},
        [this, prefab](const std::string& file) { move_prefab_to_file(session_, prefab, file); },
        Workbench::Typing::also_answers);
}

}  // namespace troupe::editor
