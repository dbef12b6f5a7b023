#include "panels/panels.hpp"

#include "panels/actor_commands.hpp"

namespace troupe::editor {

Panels::Panels(Session& session) : session_{session} {}

std::vector<Panels::Command> Panels::commands() {
    constexpr Modifiers control{.control = true};
    constexpr Modifiers both{.control = true, .shift = true};
    using enum Button;
    return {
        {"Add an actor", "Ctrl+N", n, control, false, [this] { add({}); }},
        {"Add a child", "Ctrl+Shift+N", n, both, true, [this] { add(session_.selected()); }},
        {"Place a prefab or model…", "Ctrl+P", p, control, false, [this] { ask_what_to_place(); }},
        {"Make a prefab…", "Ctrl+Shift+P", p, both, true, [this] { ask_prefab_name(); }},
        {},
        {"Add a behaviour…", "Ctrl+B", b, control, true, [this] { inspector_.add_behaviour(); }},
        {"Go to a property…", "Ctrl+E", e, control, true, [this] { inspector_.go_to_property(); }},
        {"Add a wire…", "Ctrl+W", w, control, true,
         [this] { inspector_.links().add_wire(session_.selected()); }},
        {"Add a binding…", "Ctrl+Shift+W", w, both, true,
         [this] { inspector_.links().add_binding(session_.selected()); }},
        {},
        {"Rename", "F2", f2, {}, true, [this] { tree_.start_renaming(); }},
        {"Duplicate", "Ctrl+D", d, control, true, [this] { duplicate_selection(session_); }},
        {"Delete", "Delete", delete_forward, {}, true, [this] { ask_to_delete(); }},
        {"Show or hide", "Ctrl+H", h, control, true,
         [this] { toggle_visible(session_, session_.selection()); }},
        {"Move up", "Ctrl+Up", up, control, true,
         [this] { shift_actor(session_, session_.selected(), -1); }},
        {"Move down", "Ctrl+Down", down, control, true,
         [this] { shift_actor(session_, session_.selected(), 1); }},
        {},
        {"Search", "Ctrl+F", f, control, false, [this] { tree_.start_search(); }},
        {"Select all", "Ctrl+A", a, control, false, [this] { tree_.select_all(); }},
    };
}

void Panels::add(const std::string& parent) {
    if (add_actor(session_, parent)) {
        tree_.start_renaming();
    }
}

void Panels::ask_what_to_place() {
    bench_.choose(
        "Place a prefab or a model, or type its path", things_to_place(session_),
        [this](const std::string& prefab) { place_prefab(session_, prefab); },
        Workbench::Typing::also_answers);
}

void Panels::ask_prefab_name() {
    bench_.choose(
        "Name the new prefab", {},
        [this](const std::string& name) { make_prefab_of_selection(session_, name); },
        Workbench::Typing::also_answers);
}

void Panels::ask_to_delete() {
    constexpr std::size_t most_listed = 12;
    const std::vector<std::string> references =
        session_.document().actors().references_into(session_.selection());
    if (references.empty()) {
        delete_selection(session_);
        return;
    }
    std::string question = "Deleting this also takes away:";
    for (const std::string& reference :
         std::span{references}.first(std::min(references.size(), most_listed))) {
        question += "\n  • " + reference;
    }
    if (references.size() > most_listed) {
        question += "\n  and " + std::to_string(references.size() - most_listed) + " more";
    }
    bench_.choose(question, {{"Delete"}, {"Cancel"}}, [this](const std::string& answer) {
        if (answer == "Delete") {
            delete_selection(session_);
        }
    });
}

void Panels::actor_menu() {
    for (const Command& command : commands_) {
        if (command.label == nullptr) {
            ImGui::Separator();
        } else if (ImGui::MenuItem(command.label, command.keys, false,
                                   !command.needs_selection || !session_.selection().empty())) {
            bench_.later(command.run);
        }
    }
}

void Panels::shortcuts() {
    if (bench_.choosing() || ImGui::IsAnyMouseDown()) {
        return;
    }
    for (const Command& command : commands_) {
        if (command.label == nullptr || !shortcut(command.key, command.modifiers)) {
            continue;
        }
        if (command.needs_selection && session_.selection().empty()) {
            session_.say(Severity::info, "Select an actor first");
        } else {
            command.run();
        }
    }
    const auto repeats = [](Button key) {
        return !ImGui::GetIO().KeyCtrl && ImGui::IsKeyPressed(static_cast<ImGuiKey>(key));
    };
    if (repeats(Button::up) || repeats(Button::down)) {
        tree_.walk(repeats(Button::up) ? -1 : 1);
    } else if (shortcut(Button::left) || shortcut(Button::right)) {
        tree_.fold(shortcut(Button::right));
    }
}

void Panels::inspector() {
    inspector_.draw();
    bench_.finish_frame();
}

void Panels::prefabs() {
    const bool pointed_at = ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                                   ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    const bool entered = !std::exchange(pointed_at_, pointed_at) && pointed_at;
    if (const auto names = session_.scene().prefab_names(); entered || names != scene_prefabs_) {
        scene_prefabs_ = names;
        to_place_ = things_to_place(session_);
    }
    ImGui::TextDisabled("Prefabs and models");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize("Make").x -
                    (2 * ImGui::GetStyle().FramePadding.x));
    ImGui::BeginDisabled(session_.selection().empty());
    if (ImGui::SmallButton("Make")) {
        ask_prefab_name();
    }
    ImGui::EndDisabled();
    wrapped_tooltip("Make a prefab of the selection (Ctrl+Shift+P)");
    ImGui::BeginChild("things");
    if (to_place_.empty()) {
        ImGui::TextWrapped("None yet. Those in the scene's folder are listed here.");
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(to_place_.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Choice& thing = to_place_[row];
            ImGui::PushID(row);
            if (ImGui::SmallButton("Place")) {
                bench_.later([this, name = thing.name] { place_prefab(session_, name); });
            }
            ImGui::SameLine();
            const std::filesystem::path path{thing.name};
            ImGui::TextUnformatted(path.filename().c_str());
            wrapped_tooltip(thing.name + " (" + thing.note + ')');
            if (path.has_parent_path()) {
                ImGui::SameLine();
                ImGui::TextDisabled("%s", path.parent_path().c_str());
            }
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
}

}  // namespace troupe::editor
