#include "shell.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

constexpr double seconds_between_polls = 0.1;
constexpr float smallest_pane = 4;

void pane(const char* name, glm::vec2 from, glm::vec2 to, const std::function<void()>& contents,
          ImGuiWindowFlags flags = ImGuiWindowFlags_AlwaysUseWindowPadding) {
    ImGui::SetCursorScreenPos(to_imgui(from));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    ImGui::BeginChild(name, to_imgui(glm::max(to - from, 1.0F)), false, flags);
    ImGui::PopStyleColor();
    contents();
    ImGui::EndChild();
}

/// Returns how far the splitter was dragged, in pixels.
glm::vec2 splitter(const char* name, glm::vec2 from, glm::vec2 to) {
    ImGui::SetCursorScreenPos(to_imgui(from));
    ImGui::InvisibleButton(name, to_imgui(glm::max(to - from, 1.0F)));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_imgui(from), to_imgui(to),
        ImGui::GetColorU32(lit ? ImGuiCol_ButtonActive : ImGuiCol_MenuBarBg));
    return ImGui::IsItemActive() ? to_glm(ImGui::GetMousePos()) - ((from + to) / 2.0F)
                                 : glm::vec2{0};
}

void help_menu() {
    constexpr auto rows = std::to_array<std::pair<const char*, const char*>>({
        {"Select", "Click; again for a part of a model"},
        {"Select more", "Ctrl+click"},
        {"Select by a box", "Ctrl+drag"},
        {"Orbit", "Drag"},
        {"Pan", "Shift+drag, or the middle button"},
        {"Zoom", "Wheel"},
        {"Fly", "Right button, with W A S D Q E"},
        {"Cancel a drag", "Esc"},
    });
    for (const auto& [what, how] : rows) {
        ImGui::TextUnformatted(what);
        ImGui::SameLine(8 * ImGui::GetFontSize());
        ImGui::TextDisabled("%s", how);
    }
}

}  // namespace

Shell::Shell(const Registry& registry, const std::string& file, const std::string& recording)
    : window_{{.title = "Troupe", .samples = 1}}, workspace_{registry, file} {
    follow_workspace();
    if (Session& session = workspace_.current();
        !recording.empty() && session.start_playback(recording) == nullptr) {
        throw Error{session.status().text};
    }
}

void Shell::follow_workspace() {
    const auto& sessions = workspace_.sessions();
    tabs_.remove_if([&](const Tab& tab) { return std::ranges::count(sessions, tab.session) == 0; });
    const auto current =
        std::ranges::find(sessions, &workspace_.current(), &std::shared_ptr<Session>::get);
    const auto found = std::ranges::find(tabs_, *current, &Tab::session);
    tab_ = found != tabs_.end() ? &*found : &tabs_.emplace_back(*this, *current);
    // A game in another tab waits.
    for (const Tab& tab : tabs_) {
        if (Playback* playback = tab.session->playback(); playback != nullptr && &tab != tab_) {
            playback->set_running(false);
        }
    }
}

void Shell::run() {
    for (bool wanted = true; !file_.closed(); wanted = false) {
        wanted |= take_events();
        wanted |= update();
        if (!wanted && (!ui_.busy() || tab_->viewport.dragging())) {
            window_.wait(seconds_between_polls);
            continue;
        }
        const Notice before = tab_->session->status();
        lay_out();
        // ImGui measures new widgets in one frame, and places them in the next.
        lay_out();
        tab_->viewport.draw(seconds_);
        if (tab_->session->status() != before) {
            lay_out();
        }
        ui_.draw();
        window_.present();
        show_title();
    }
}

bool Shell::take_events() {
    bool any = false;
    for (const Window::EventOrText& input : window_.poll_with_text()) {
        const auto* event = std::get_if<Window::Event>(&input);
        if (const auto* idle = std::get_if<Window::Idle>(event)) {
            seconds_ = idle->seconds;
        } else if (!file_.closed() && tab_->viewport.pass_to_game(input)) {
            any = true;
            ui_.take(input);
            // A key may open a field, which needs two more frames before it takes the next key.
            const auto* change = std::get_if<Window::ButtonChanged>(event);
            for (int left = change != nullptr && change->pressed ? 3 : 1; left > 0; --left) {
                lay_out();
            }
        }
    }
    if (!window_.is_open()) {
        window_.keep_open();
        file_.ask_to_close();
        any = true;
    }
    return any;
}

bool Shell::update() {
    bool changed = false;
    unpolled_ += seconds_;
    if (unpolled_ >= seconds_between_polls && !tab_->viewport.dragging() && !file_.asking()) {
        unpolled_ = 0;
        changed = tab_->session->poll();
    }
    Playback* playback = tab_->session->playback();
    if (playback != nullptr && playback->busy()) {
        playback->advance(seconds_);
        changed = true;
    }
    return tab_->panels.assets().update() || changed;
}

void Shell::lay_out() {
    ui_.lay_out([this] { widgets(); });
    follow_workspace();
}

void Shell::widgets() {
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin("editor", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_MenuBar);
    ImGui::PopStyleVar(2);
    shortcuts();
    file_.leave_field();
    menu_bar();
    ImGui::PushID(tab_);
    panes();
    ImGui::PopID();
    file_.dialog(tab_->panels.bench());
    ImGui::End();
}

void Shell::shortcuts() {
    if (file_.asking() || ImGui::GetTopMostPopupModal() != nullptr) {
        return;
    }
    // ImGui closes a menu on Escape only with its keyboard navigation on.
    if (!ImGui::GetCurrentContext()->OpenPopupStack.empty() && !tab_->panels.bench().choosing() &&
        shortcut(Button::escape)) {
        ImGui::ClosePopupToLevel(0, true);
        return;
    }
    const bool free = !ImGui::GetIO().WantTextInput && !tab_->viewport.game_has_keys();
    if (free) {
        tab_->viewport.shortcuts();
    }
    if (tab_->viewport.dragging()) {
        return;
    }
    tab_->play.shortcuts();
    file_.shortcuts(tab_->panels.bench(), free && !tab_->session->document().in_gesture());
    if (free && !ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
        tab_->play.editing_shortcuts();
        tab_->panels.shortcuts();
    }
}

void Shell::menu_bar() {
    if (!ImGui::BeginMenuBar()) {
        return;
    }
    const auto menu = [](const char* title, const std::function<void()>& items) {
        if (ImGui::BeginMenu(title)) {
            items();
            ImGui::EndMenu();
        }
    };
    ImGui::SetCursorPosX(ImGui::GetStyle().WindowPadding.x);
    file_.menus(tab_->panels.bench());
    menu("Actor", [this] { tab_->panels.actor_menu(); });
    menu("View", [this] { tab_->viewport.menu(); });
    menu("Play", [this] { tab_->play.menu(); });
    menu("Help", help_menu);
    ImGui::Dummy({ImGui::GetFontSize(), 0});
    file_.tabs();
    ImGui::EndMenuBar();
}

void Shell::panes() {
    const float line = ImGui::GetFontSize();
    const float gap = std::round(line / 4);
    const float bar = ImGui::GetFrameHeight() + (2 * ImGui::GetStyle().WindowPadding.y);
    const glm::vec2 whole = to_glm(ImGui::GetIO().DisplaySize);
    const float top = ImGui::GetFrameHeight();
    const float bottom = whole.y - ImGui::GetFrameHeight() - gap;
    const auto pixels = [line](float lines, float most) {
        return std::round(std::min(lines * line, most));
    };
    const float left = pixels(left_, whole.x * 0.4F);
    const float right = whole.x - pixels(right_, whole.x * 0.45F);
    const float tree = bottom - pixels(under_tree_, whole.y * 0.7F);
    float& under_view = tab_->play.shows_graph() ? under_view_for_graph_ : under_view_;
    const float view = bottom - pixels(under_view, whole.y * 0.7F);

    pane("tree", {0, top}, {left - gap, tree - gap}, [this] { tab_->panels.tree(); });
    pane("assets", {0, tree}, {left - gap, bottom}, [this] { tab_->panels.assets().draw(); });
    pane("play", {left, view}, {right, bottom}, [this] { tab_->play.pane(); });
    pane("inspector", {right + gap, top}, {whole.x, bottom}, [this] { tab_->panels.inspector(); });
    pane(
        "toolbar", {left, top}, {right, top + bar},
        [this] {
            tab_->play.buttons();
            ImGui::SameLine(0, ImGui::GetFontSize());
            tab_->viewport.toolbar();
        },
        ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar);
    pane(
        "viewport", {left, top + bar}, {right, view - gap}, [this] { tab_->viewport.pane(); },
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
    status_line();

    const auto resize = [line](float& lines, float now, float by) {
        lines = by == 0 ? lines : std::max((now + by) / line, smallest_pane);
    };
    resize(left_, left, splitter("left", {left - gap, top}, {left, bottom}).x);
    resize(right_, whole.x - right, -splitter("right", {right, top}, {right + gap, bottom}).x);
    resize(under_tree_, bottom - tree,
           -splitter("under tree", {0, tree - gap}, {left - gap, tree}).y);
    resize(under_view, bottom - view, -splitter("under view", {left, view - gap}, {right, view}).y);
}

void Shell::status_line() {
    const ImVec2 whole = ImGui::GetIO().DisplaySize;
    const float line = ImGui::GetFontSize();
    const float top = whole.y - ImGui::GetFrameHeight() - std::round(line / 4);
    const float middle = std::round((top + whole.y - line) / 2);
    const auto [severity, text] = tab_->session->status();
    const std::uint64_t actors = tab_->session->shown().statistics().actors;
    const std::string count = fmt::format("{} actor{}", actors, actors == 1 ? "" : "s");
    const float right = whole.x - ImGui::CalcTextSize(count.c_str()).x - line;
    const ImVec4 room{0, top, right - line, whole.y};

    ImDrawList& out = *ImGui::GetWindowDrawList();
    out.AddRectFilled({0, top}, whole, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    out.AddText({right, middle}, ImGui::GetColorU32(ImGuiCol_TextDisabled), count.c_str());
    out.AddText(nullptr, 0, {std::round(line / 2), middle}, ImGui::GetColorU32(color_of(severity)),
                text.substr(0, text.find('\n')).c_str(), nullptr, 0, &room);
}

void Shell::show_title() {
    const std::string prefab = tab_->session->opened_prefab();
    std::string state;
    if (Playback* playback = tab_->session->playback()) {
        state = playback->running() || playback->seek_target() || playback->searching()
                    ? " (playing)"
                    : fmt::format(" (paused at step {})", playback->world().steps());
    }
    const std::string title = fmt::format(
        "{}{}{} - Troupe editor", std::filesystem::path{tab_->session->file()}.filename().string(),
        tab_->session->document().modified() ? "*" : "",
        prefab.empty() ? state : " (the prefab " + prefab.substr(2) + ')');
    if (std::exchange(title_, title) != title) {
        window_.set_title(title);
    }
}

}  // namespace troupe::editor
