#include "panels/workbench.hpp"

#include "shell/ui.hpp"
#include "shortcut.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {

void claim_text_input() {
    ImGui::GetCurrentContext()->WantTextInputNextFrame = 1;
}

void focus_next() {
    ImGui::SetKeyboardFocusHere();
#if IMGUI_VERSION_NUM >= 19000
    // ImGui 1.90.1 looks for the widget only in the pane that had the keyboard.
    ImGui::GetCurrentContext()->NavFocusScopeId = ImGui::GetCurrentFocusScope();
#endif
}

void fault_text(const std::string& text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(Severity::error));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void wrapped_tooltip(const std::string& text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
        !ImGui::IsAnyMouseDown()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(24 * ImGui::GetFontSize());
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool Workbench::edit(const std::string& where, const std::function<void(Document&)>& change) {
    refused_at_.clear();
    return session.edit([&](Document& document) {
        try {
            document.edit({}, [&] { change(document); });
        } catch (const Error& error) {
            refused_at_ = where;
            refusal_ = error.what();
            refused_revision_ = document.revision();
            throw;
        }
    });
}

void Workbench::edit_later(const std::string& where, std::function<void(Document&)> change) {
    later([this, where, change = std::move(change)] { edit(where, change); });
}

std::string Workbench::refusal(const std::string& where) const {
    return where == refused_at_ && session.document().revision() == refused_revision_ ? refusal_
                                                                                      : "";
}

void Workbench::on_leaving(Task commit) {
    if (std::exchange(editing_, ImGui::GetItemID()) != ImGui::GetItemID() && commit_) {
        later(commit_);
    }
    commit_ = std::move(commit);
}

void Workbench::begin_drag() {
    if (!std::exchange(dragging_, true)) {
        later([this] { session.edit([](Document& document) { document.begin_gesture(); }); });
    }
}

void Workbench::choose(std::string title, Choices choices, Chosen chosen, Typing typing) {
    list_ = {std::move(title), std::move(choices), std::move(chosen), typing};
    list_.matches = matching(list_.choices, {});
    claim_text_input();
}

void Workbench::choose_actor(std::string title, Choices extras, Chosen chosen) {
    const auto subsystems = std::ranges::find(extras, "subsystem", &Choice::note);
    Choices actors = all_actors(session);
    extras.insert(subsystems, std::move_iterator{actors.begin()}, std::move_iterator{actors.end()});
    choose(std::move(title), std::move(extras),
           [this, chosen = std::move(chosen)](const std::string& name) {
               const Actor actor =
                   name.starts_with('/') ? session.scene_world().find(name) : Actor{};
               chosen(actor ? session.path_of(actor) : name);
           });
}

void Workbench::choose_address(
    const std::string& title,
    const std::function<void(const std::string&, const std::string&)>& chosen) {
    choose_actor(title + " from…", subsystem_choices(types), [=, this](const std::string& actor) {
        choose(
            title + "…", properties_of(session, types, actor, Reading::yes),
            [=](const std::string& property) { chosen(actor, property); }, Typing::also_answers);
    });
}

void Workbench::ask(std::string title, std::string text, Chosen chosen, Check check) {
    choose(std::move(title), {}, std::move(chosen), Typing::also_answers);
    list_.text = std::move(text);
    list_.check = std::move(check);
}

void Workbench::finish_frame() {
    if (choosing()) {
        draw_list();
    }
    if (commit_ && ImGui::GetActiveID() != editing_) {
        // Commit the typed text before the action of whatever was clicked to leave the box.
        tasks_.insert(tasks_.begin(), std::exchange(commit_, {}));
    }
    while (!tasks_.empty()) {
        for (const Task& task : std::exchange(tasks_, {})) {
            task();
        }
    }
    if (dragging_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        dragging_ = false;
        session.edit([](Document& document) { document.end_gesture(); });
    }
}

void Workbench::draw_list() {
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    if (std::exchange(list_.fresh, false)) {
        ImGui::OpenPopup("choose");
    }
    ImGui::SetNextWindowPos({whole.x / 2, whole.y / 8}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(30 * ImGui::GetFontSize(), whole.x), 0});
    if (!ImGui::BeginPopup("choose")) {
        list_ = {};
        return;
    }
    claim_text_input();
    ImGui::TextWrapped("%s", list_.title.c_str());
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(0)) {
        focus_next();
    }
    ImGui::SetNextItemWidth(-1);
    const bool answers = list_.typing == Typing::also_answers;
    const bool typed = edit_text("##search", answers ? "" : "Search", list_.text);
    const std::string fault = list_.check ? list_.check(list_.text) : "";
    if (!fault.empty()) {
        fault_text(fault);
    }
    if (typed) {
        list_.matches = matching(list_.choices, list_.text);
        list_.current = 0;
    }
    const auto pressed = [](Button key) { return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key)); };
    const int by = (pressed(Button::down) ? 1 : 0) - (pressed(Button::up) ? 1 : 0);
    const int count = static_cast<int>(list_.matches.size());
    list_.current = std::max(std::min(list_.current + by, count - 1), 0);
    const bool clicked = !list_.choices.empty() && draw_matches(typed || by != 0);
    const std::string name = count > 0 ? list_.choices[list_.matches[list_.current]].name
                             : answers ? list_.text
                                       : "";
    const bool taken = !name.empty() && fault.empty() && (clicked || shortcut(Button::enter));
    if (taken) {
        later([chosen = list_.chosen, name] { chosen(name); });
    }
    if (taken || shortcut(Button::escape)) {
        ImGui::ClearActiveID();
        ImGui::CloseCurrentPopup();
        list_ = {};
    }
    ImGui::EndPopup();
}

bool Workbench::draw_matches(bool scroll) {
    constexpr std::size_t most_lines = 12;
    const auto lines = static_cast<float>(std::min(most_lines, list_.choices.size()));
    const float line = ImGui::GetTextLineHeightWithSpacing();
    bool clicked = false;
    ImGui::BeginChild("matches", {0, lines * line});
    if (const float top = static_cast<float>(list_.current) * line; scroll) {
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top - ((lines - 1) * line), top));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(list_.matches.size()), line);
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Choice& choice = list_.choices[list_.matches[row]];
            ImGui::PushID(row);
            const bool hit = ImGui::Selectable("##choice", row == list_.current,
                                               ImGuiSelectableFlags_DontClosePopups);
            if (hit || (ImGui::IsItemHovered() && ImGui::GetIO().MouseDelta.y != 0)) {
                list_.current = row;
            }
            clicked = clicked || hit;
            ImGui::SameLine(0, 0);
            ImGui::TextUnformatted(choice.name.c_str());
            ImGui::SameLine(0, ImGui::GetFontSize());
            ImGui::TextDisabled("%s", choice.note.c_str());
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", list_.matches.empty()
                                  ? "Nothing in the list matches."
                                  : list_.choices[list_.matches[list_.current]].doc.c_str());
    ImGui::PopTextWrapPos();
    return clicked;
}

}  // namespace troupe::editor
