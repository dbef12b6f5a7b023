#include "file_menu.hpp"

#include "as_label.hpp"
#include "document/disk.hpp"
#include "shortcut.hpp"
#include "ui.hpp"

#include <troupe/ext/files.hpp>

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

void FileMenu::menus(Workbench& bench) {
    const Document& document = session().document();
    const auto item = [this](const char* label, const char* keys, Request request) {
        if (ImGui::MenuItem(label, keys)) {
            request_ = request;
            wanted_.reset();
        }
    };
    if (ImGui::BeginMenu("File")) {
        if (ImGui::MenuItem("Open, or start a new file…", "Ctrl+O")) {
            ask_to_open(bench);
        }
        if (ImGui::BeginMenu("Recent files")) {
            for (const std::string& file : Workspace::recent_files()) {
                if (ImGui::MenuItem(as_label(file).c_str())) {
                    bench.later([this, file] { open(file); });
                }
            }
            ImGui::EndMenu();
        }
        item("Save all", "Ctrl+S", Request::save);
        item("Save as…", "Ctrl+Shift+S", Request::save_as);
        if (ImGui::MenuItem("Read the file again", nullptr, false,
                            document.modified() || document.changed_on_disk())) {
            reload();
        }
        item("Close the tab", "Ctrl+F4", Request::close_tab);
        item("Quit", "Ctrl+Q", Request::quit);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Edit")) {
        if (const std::string label = document.undo_label();
            ImGui::MenuItem(("Undo " + as_label(label)).c_str(), "Ctrl+Z", false, !label.empty())) {
            workspace_.undo(true);
        }
        if (const std::string label = document.redo_label();
            ImGui::MenuItem(("Redo " + as_label(label)).c_str(), "Ctrl+Y", false, !label.empty())) {
            workspace_.undo(false);
        }
        ImGui::EndMenu();
    }
}

void FileMenu::tabs() {
    for (const std::shared_ptr<Session>& each : workspace_.sessions()) {
        const bool is_current = each.get() == &session();
        const std::string label =
            as_label(name_of(*each)) + (each->document().modified() ? "*" : "");
        ImGui::PushID(each.get());
        for (const bool closes : {false, true}) {
            if (toggle_button(closes ? "✕" : (label + "###tab").c_str(), is_current,
                              closes ? "Close the tab (Ctrl+F4)" : each->file().c_str())) {
                request_ = closes ? Request::close_tab : Request::show;
                wanted_ = each;
            }
            ImGui::SameLine(0, closes ? 4 : 0);
        }
        ImGui::PopID();
    }
}

void FileMenu::shortcuts(Workbench& bench, bool undoes) {
    constexpr Modifiers control{.control = true};
    constexpr Modifiers both{.control = true, .shift = true};
    const auto& all = workspace_.sessions();
    for (const auto& [key, modifiers, request] : {std::tuple{Button::s, control, Request::save},
                                                  {Button::s, both, Request::save_as},
                                                  {Button::f4, control, Request::close_tab},
                                                  {Button::q, control, Request::quit},
                                                  {Button::page_up, control, Request::show},
                                                  {Button::page_down, control, Request::show}}) {
        if (shortcut(key, modifiers)) {
            const std::size_t now =
                std::ranges::find(all, &session(), &std::shared_ptr<Session>::get) - all.begin();
            const std::size_t by = key == Button::page_down ? 1
                                   : key == Button::page_up ? all.size() - 1
                                                            : 0;
            wanted_ = all[(now + by) % all.size()];
            request_ = request;
        }
    }
    if (undoes && shortcut(Button::o, control)) {
        ask_to_open(bench);
    } else if (undoes && shortcut(Button::z, control)) {
        workspace_.undo(true);
    } else if (undoes && (shortcut(Button::y, control) || shortcut(Button::z, both))) {
        workspace_.undo(false);
    }
}

void FileMenu::attempt(const std::function<void()>& work) {
    try {
        work();
    } catch (const std::exception& error) {
        session().say(Severity::error, error.what());
    }
}

void FileMenu::open(const std::string& file) {
    attempt([&] { workspace_.show(workspace_.open(file_beside(session().file(), file))); });
}

void FileMenu::ask_to_open(Workbench& bench) {
    Choices files;
    for (const std::string& file : Workspace::recent_files()) {
        files.push_back({path_from(session().file(), file), "recent"});
    }
    std::erase_if(files, [this](const Choice& file) { return file.name == name_of(session()); });
    for (Choice& file : files_beside(session())) {
        if (file.name.ends_with(".json") &&
            std::ranges::count(files, file.name, &Choice::name) == 0) {
            files.push_back(std::move(file));
        }
    }
    bench.choose(
        "Open a scene or a prefab, or type a path from this folder. A new name starts a new scene.",
        files, [this](const std::string& file) { open(file); }, Workbench::Typing::also_answers);
}

void FileMenu::ask_to_save_as(Workbench& bench) {
    bench.ask("Save as this file, by its path from this folder", {},
              [this, &bench](const std::string& typed) {
                  const std::string file = file_beside(
                      session().file(), typed.ends_with(".json") ? typed : typed + ".json");
                  const auto save = [this, file](const std::string& answer) {
                      if (answer == "Replace") {
                          attempt([&] { workspace_.save_as(file); });
                      }
                  };
                  ext::stamp_of(file).size < 0
                      ? save("Replace")
                      : bench.choose(typed + " exists already.", {{"Cancel"}, {"Replace"}}, save);
              });
}

bool FileMenu::write(Session& saved) {
    const bool done = saved.edit([](Document& document) { document.save(); });
    if (done) {
        session().say(Severity::info, "Saved " + name_of(saved));
        // A larger scene is checked only while Problems is shown.
        constexpr std::uint64_t most_actors = 5000;
        if (saved.world().statistics().actors <= most_actors) {
            saved.check();
        }
    } else {
        workspace_.show(saved);
        under_way_ = Request::none;
    }
    workspace_.share_unsaved();
    return done;
}

void FileMenu::reload() {
    question_ = Question::none;
    under_way_ = Request::none;
    if (session().edit([](Document& document) { document.reload(); })) {
        session().say(Severity::info, "Read the file again. Undo brings your work back.");
    }
}

void FileMenu::leave_field() {
    if (request_ != Request::none) {
        ImGui::ClearActiveID();
        refusals_before_ = session().refusals();
    }
}

void FileMenu::handle_request(Workbench& bench, Request request) {
    const std::shared_ptr<Session> wanted = std::exchange(wanted_, nullptr);
    if (std::exchange(refusals_before_, std::nullopt) != session().refusals()) {
        session().say(Severity::error, "Not saved: " + session().status().text);
        return;
    }
    if (wanted) {
        workspace_.show(*wanted);
    }
    if (request == Request::save_as) {
        ask_to_save_as(bench);
    } else if (request != Request::show) {
        under_way_ = request == Request::close_tab && workspace_.sessions().size() == 1
                         ? Request::quit
                         : request;
        given_up_.clear();
        go_on();
    }
}

void FileMenu::go_on() {
    question_ = Question::none;
    for (const std::shared_ptr<Session>& each : workspace_.sessions()) {
        const Document& document = each->document();
        const bool is_current = each.get() == &session();
        // A new file is written even if it is still empty.
        const bool has_work = document.modified() || (under_way_ == Request::save && is_current &&
                                                      ext::stamp_of(each->file()).size < 0);
        if (under_way_ == Request::none || !has_work || given_up_.contains(each.get()) ||
            (under_way_ == Request::close_tab && !is_current)) {
            continue;
        }
        if (under_way_ != Request::save || document.changed_on_disk()) {
            workspace_.show(*each);
            question_ = under_way_ == Request::save ? Question::overwrite : Question::close;
            return;
        }
        write(*each);
    }
    const Request done = std::exchange(under_way_, Request::none);
    for (Session* each : done == Request::none ? std::set<Session*>{} : given_up_) {
        each->edit([](Document& document) { document.discard_recovery(); });
    }
    closed_ = done == Request::quit;
    if (done == Request::close_tab) {
        workspace_.close(session());
    }
}

void FileMenu::dialog(Workbench& bench) {
    if (refusals_before_) {
        handle_request(bench, std::exchange(request_, Request::none));
    }
    if (!asking() && session().document().can_recover()) {
        question_ = Question::recover;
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
    ImGui::Text("The editor ended with unsaved work on %s.\n\n", name_of(session()).c_str());
    if (answer("Recover it (Enter)", Button::enter)) {
        question_ = Question::none;
        session().edit([](Document& document) { document.recover(); });
    }
    if (answer("Discard it (D)", Button::d)) {
        question_ = Question::none;
        session().edit([](Document& document) { document.discard_recovery(); });
    }
}

void FileMenu::ask_overwrite() {
    ImGui::Text("%s has changed on disk since it was read.\n\n", name_of(session()).c_str());
    if (answer("Overwrite it (O)", Button::o)) {
        write(session());
        go_on();
    }
    if (answer("Read it instead (R)", Button::r)) {
        reload();
    }
    if (answer("Cancel (Esc)", Button::escape)) {
        question_ = Question::none;
    }
}

void FileMenu::ask_close() {
    ImGui::Text("There is unsaved work on %s.\n\n", name_of(session()).c_str());
    const std::vector<Session*> partners = workspace_.partners_of(session());
    for (const Session* other : partners) {
        ImGui::Text(
            "Changes have moved between it and %s, so the two are saved together.\n"
            "Discarding either may lose those changes.\n\n",
            name_of(*other).c_str());
    }
    if (answer("Save it (Enter)", Button::enter)) {
        question_ = Question::overwrite;
        if (!session().document().changed_on_disk()) {
            write(session());
            for (Session* other : partners) {
                if (!other->document().changed_on_disk()) {
                    write(*other);
                }
            }
            go_on();
        }
    }
    if (answer("Discard it (D)", Button::d)) {
        given_up_.insert(&session());
        go_on();
    }
    if (answer("Cancel (Esc)", Button::escape)) {
        question_ = Question::none;
    }
}

}  // namespace troupe::editor
