#include "file_menu.hpp"

#include "as_label.hpp"
#include "shortcut.hpp"

#include <imgui_internal.h>

namespace troupe::editor {
namespace {

bool answer(const char* label, Button key) {
    const bool chosen = ImGui::Button(label) || shortcut(key);
    ImGui::SameLine();
    return chosen;
}

std::string name_of(const Session& session) {
    return std::filesystem::path{session.file()}.filename().string();
}

}  // namespace

FileMenu::FileMenu(Session& session)
    : session_{session},
      question_{session.document().can_recover() ? Question::recover : Question::none} {}

void FileMenu::menus() {
    const Document& document = session_.document();
    if (ImGui::BeginMenu("File")) {
        if (ImGui::MenuItem("Save", "Ctrl+S")) {
            request_ = Request::save;
        }
        if (ImGui::MenuItem("Read the file again", nullptr, false,
                            document.modified() || document.changed_on_disk())) {
            reload();
        }
        if (ImGui::MenuItem("Quit", "Ctrl+Q")) {
            ask_to_close();
        }
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Edit")) {
        if (const std::string label = document.undo_label();
            ImGui::MenuItem(("Undo " + as_label(label)).c_str(), "Ctrl+Z", false, !label.empty())) {
            undo(true);
        }
        if (const std::string label = document.redo_label();
            ImGui::MenuItem(("Redo " + as_label(label)).c_str(), "Ctrl+Y", false, !label.empty())) {
            undo(false);
        }
        ImGui::EndMenu();
    }
}

void FileMenu::shortcuts(bool undoes) {
    if (shortcut(Button::s, {.control = true})) {
        request_ = Request::save;
    } else if (shortcut(Button::q, {.control = true})) {
        ask_to_close();
    } else if (undoes && shortcut(Button::z, {.control = true})) {
        undo(true);
    } else if (undoes && (shortcut(Button::y, {.control = true}) ||
                          shortcut(Button::z, {.control = true, .shift = true}))) {
        undo(false);
    }
}

void FileMenu::undo(bool back) {
    session_.edit([&](Document& document) {
        const std::string label = back ? document.undo_label() : document.redo_label();
        if (back ? document.undo() : document.redo()) {
            session_.say(Severity::info, (back ? "Undone: " : "Redone: ") + label);
        }
    });
}

void FileMenu::save() {
    if (session_.document().changed_on_disk()) {
        question_ = Question::overwrite;
    } else {
        write();
    }
}

void FileMenu::write() {
    question_ = Question::none;
    const bool saved = session_.edit([](Document& document) { document.save(); });
    if (saved) {
        session_.say(Severity::info, "Saved " + name_of(session_));
    }
    closed_ = std::exchange(closing_, false) && saved;
}

void FileMenu::reload() {
    question_ = Question::none;
    closing_ = false;
    if (session_.edit([](Document& document) { document.reload(); })) {
        session_.say(Severity::info, "Read the file again. Undo brings your work back.");
    }
}

void FileMenu::leave_field() {
    if (request_ != Request::none) {
        ImGui::ClearActiveID();
        refusals_before_ = session_.refusals();
    }
}

void FileMenu::handle_request(Request request) {
    if (std::exchange(refusals_before_, std::nullopt) != session_.refusals()) {
        session_.say(Severity::error, "Not saved: " + session_.status().text);
    } else if (request == Request::save) {
        save();
    } else if (session_.document().modified()) {
        question_ = Question::close;
    } else {
        closed_ = true;
    }
}

void FileMenu::dialog() {
    if (refusals_before_) {
        handle_request(std::exchange(request_, Request::none));
    }
    constexpr const char* title = "Troupe editor";
    // The key press that opened a prompt must not also answer it.
    const bool was_open = ImGui::IsPopupOpen(title);
    if (asking() && !was_open) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal(title, nullptr,
                                ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    // Skip the fade-in, which would need more frames to be drawn.
    ImGui::GetCurrentContext()->DimBgRatio = 1;
    if (was_open && question_ == Question::recover) {
        ask_recover();
    } else if (was_open && question_ == Question::overwrite) {
        ask_overwrite();
    } else if (was_open && question_ == Question::close) {
        ask_close();
    }
    if (!asking()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void FileMenu::ask_recover() {
    ImGui::Text("The editor ended with unsaved work on %s.\n\n", name_of(session_).c_str());
    if (answer("Recover it (Enter)", Button::enter)) {
        question_ = Question::none;
        session_.edit([](Document& document) { document.recover(); });
    }
    if (answer("Discard it (D)", Button::d)) {
        question_ = Question::none;
        session_.edit([](Document& document) { document.discard_recovery(); });
    }
}

void FileMenu::ask_overwrite() {
    ImGui::Text("%s has changed on disk since it was read.\n\n", name_of(session_).c_str());
    if (answer("Overwrite it (O)", Button::o)) {
        write();
    }
    if (answer("Read it instead (R)", Button::r)) {
        reload();
    }
    if (answer("Cancel (Esc)", Button::escape)) {
        question_ = Question::none;
        closing_ = false;
    }
}

void FileMenu::ask_close() {
    ImGui::Text("There is unsaved work on %s.\n\n", name_of(session_).c_str());
    if (answer("Save it (Enter)", Button::enter)) {
        closing_ = true;
        save();
    }
    if (answer("Discard it (D)", Button::d)) {
        session_.edit([](Document& document) { document.discard_recovery(); });
        closed_ = true;
    }
    if (answer("Cancel (Esc)", Button::escape)) {
        question_ = Question::none;
    }
}

}  // namespace troupe::editor
