#include "panels/panels.hpp"

#include "panels/actor_commands.hpp"
#include "panels/prefab_commands.hpp"
#include "stand_ins.hpp"

namespace troupe::editor {

namespace {

std::string clipboard_text() {
    const char* text = ImGui::GetClipboardText();
    return without_stand_ins(text != nullptr ? text : "");
}

}  // namespace

std::vector<Panels::Command> Panels::commands() {
    constexpr Modifiers control{.control = true};
    constexpr Modifiers both{.control = true, .shift = true};
    using enum Button;
    return {
        {"Add an actor", "Ctrl+N", n, control, false, [this] { add({}); }},
        {"Add a child", "Ctrl+Shift+N", n, both, true, [this] { add(session_.selected()); }},
        {"Place a preset, prefab or model…", "Ctrl+P", p, control, false,
         [this] { ask_what_to_place({}); }},
        {"Place one as a child…", "Ctrl+L", l, control, true,
         [this] { ask_what_to_place(session_.selected()); }},
        {},
        {"Make a prefab…", "Ctrl+Shift+P", p, both, true, [this] { ask_prefab_name(); }},
        {"Open the prefab", "Ctrl+I", i, control, false,
         [this] { with_prefab([this](const auto& it) { open_prefab(bench_.workspace, it); }); }},
        {"Back to the scene", "Ctrl+Shift+I", i, both, false, [this] { session_.open_prefab({}); }},
        {"Apply to the prefab", "Ctrl+Shift+A", a, both, true,
         [this] { apply_overrides(bench_.workspace, session_.selected()); }},
        {"Unpack", "Ctrl+U", u, control, true, [this] { unpack_selection(session_); }},
        {"Move the prefab to a file…", "Ctrl+M", m, control, false,
         [this] { with_prefab([this](const auto& it) { assets_.ask_file_for(it); }); }},
        {},
        {"Add a behaviour…", "Ctrl+B", b, control, true, [this] { inspector_.add_behaviour(); }},
        {"Go to a property…", "Ctrl+E", e, control, true,
         [this] {
             graph_.deselect();
             inspector_.go_to_property();
         }},
        {"Add a wire…", "Ctrl+W", w, control, true,
         [this] { inspector_.links().add_wire(session_.selected()); }},
        {"Add a binding…", "Ctrl+Shift+W", w, both, true,
         [this] { inspector_.links().add_binding(session_.selected()); }},
        {},
        {"Rename", "F2", f2, {}, true, [this] { tree_.start_renaming(); }},
        {"Cut", "Ctrl+X", x, control, true, [this] { copy() ? ask_to_delete() : void(); }},
        {"Copy", "Ctrl+C", c, control, true, [this] { copy(); }},
        {"Paste", "Ctrl+V", v, control, false, [this] { paste(session_, clipboard_text()); }},
        {"Paste as children", "Ctrl+Shift+V", v, both, true,
         [this] { paste(session_, clipboard_text(), session_.selected()); }},
        {"Duplicate", "Ctrl+D", d, control, true, [this] { duplicate_selection(session_); }},
        {"Delete",
         "Delete",
         delete_forward,
         {},
         false,
         [this] { graph_.remove_selected() ? void() : ask_to_delete(); }},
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

void Panels::ask_what_to_place(const std::string& parent) {
    bench_.choose(
        "Place a preset, a prefab or a model, or type its path",
        with_presets(things_to_place(session_)),
        [this, parent](const std::string& prefab) {
            parent.empty() ? place_prefab(session_, prefab)
                           : place_inside(session_, prefab, parent);
        },
        Workbench::Typing::also_answers);
}

void Panels::with_prefab(const Workbench::Chosen& act) {
    if (const std::string instance = instance_around(session_, session_.selected());
        !instance.empty()) {
        act(session_.document().actors().prefab_of(instance));
        return;
    }
    Choices prefabs = things_to_place(session_);
    std::erase_if(prefabs, [](const Choice& it) { return it.note == "model"; });
    bench_.choose("Which prefab?", prefabs, act);
}

bool Panels::copy() {
    const std::string text = copy_selection(session_);
    if (!text.empty()) {
        ImGui::SetClipboardText(with_stand_ins(text).c_str());
    }
    return !text.empty();
}

void Panels::ask_prefab_name() {
    bench_.choose(
        "Name the new prefab", {},
        [this](const std::string& name) { make_prefab_of_selection(session_, name); },
        Workbench::Typing::also_answers);
}

void Panels::ask_to_delete() {
    constexpr std::size_t most_listed = 12;
    if (session_.selection().empty()) {
        session_.say(Severity::info, "Select an actor first");
        return;
    }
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
    if (!graph_.draw_details()) {
        inspector_.draw();
    }
    bench_.finish_frame();
}

}  // namespace troupe::editor
