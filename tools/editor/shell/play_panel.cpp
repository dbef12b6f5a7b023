#include "play_panel.hpp"

#include "as_label.hpp"
#include "document/disk.hpp"
#include "shortcut.hpp"
#include "ui.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include <algorithm>

namespace troupe::editor {
namespace {

void cell(const std::string& text) {
    if (ImGui::TableNextColumn()) {
        ImGui::TextUnformatted(text.c_str());
    }
}

std::string or_outside(const std::string& path) {
    return path.empty() ? "outside" : path;
}

bool message_row(const Delivery& delivery, bool selected) {
    const bool handled = delivery.outcome == "handled";
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushStyleColor(
        ImGuiCol_Text, ImGui::GetStyleColorVec4(handled ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    const bool clicked =
        ImGui::Selectable(fmt::format("{}##{}", delivery.step, delivery.id).c_str(), selected,
                          ImGuiSelectableFlags_SpanAllColumns);
    for (const std::string& text :
         {delivery.type, or_outside(delivery.from), delivery.to, delivery.outcome, delivery.with}) {
        cell(text);
    }
    ImGui::PopStyleColor();
    return clicked;
}

}  // namespace

void PlayPanel::play_or_pause() {
    if (Playback* playback = session_.start_playback()) {
        playback->set_running(!playback->running());
    }
}

void PlayPanel::step() {
    if (Playback* playback = session_.start_playback()) {
        playback->step();
    }
}

void PlayPanel::ask_for_breakpoint() {
    const std::string path = session_.selected();
    const std::string actor = session_.shown_at(path).path();
    bench_.choose(fmt::format("Pause when {} gets or sends…", actor.empty() ? "any actor" : actor),
                  messages_from(session_, bench_.types, path),
                  [this, actor](const std::string& message) {
                      session_.breakpoints.add(session_.shown(),
                                               {actor, bench_.types.message(message)->name});
                      wanted_ = Tab::breakpoints;
                  });
}

void PlayPanel::ask_for_recording() {
    bench_.choose(
        "Watch a recording, or type its path", recordings_of(session_),
        [this](const std::string& file) {
            session_.stop_playback();
            session_.start_playback(
                file.starts_with("user://") ? file : file_beside(session_.file(), file));
        },
        Workbench::Typing::also_answers);
}

void PlayPanel::buttons() {
    const float gap = ImGui::GetFontSize() * 0.15F;
    const bool running = session_.playback() != nullptr && session_.playback()->running();
    if (toggle_button(running ? "❚❚ Pause###play" : "▶ Play###play", running, "F5",
                      5.5F * ImGui::GetFontSize())) {
        play_or_pause();
    }
    ImGui::SameLine(0, gap);
    if (toggle_button("Step", false, "One step forward (F7)")) {
        step();
    }
    ImGui::SameLine(0, gap);
    ImGui::BeginDisabled(session_.playback() == nullptr);
    if (toggle_button("■ Stop", false, "Back to the authored scene (F8)")) {
        session_.stop_playback();
    }
    ImGui::EndDisabled();
}

void PlayPanel::menu() {
    const bool begun = session_.playback() != nullptr;
    if (ImGui::MenuItem(begun && session_.playback()->running() ? "Pause" : "Play", "F5")) {
        play_or_pause();
    }
    if (ImGui::MenuItem("Step back", "F6", false, begun)) {
        TimelineBar::step_back(*session_.playback());
    }
    if (ImGui::MenuItem("Step", "F7")) {
        step();
    }
    for (const bool next : {false, true}) {
        if (ImGui::MenuItem(next ? "Next mark" : "Previous mark", next ? "F10" : "F9", false,
                            begun)) {
            TimelineBar::go_to_mark(*session_.playback(), next);
        }
    }
    if (ImGui::MenuItem("Stop", "F8", false, begun)) {
        session_.stop_playback();
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Pause on a message…", "Ctrl+K")) {
        ask_for_breakpoint();
    }
    if (ImGui::MenuItem("Watch a recording…")) {
        ask_for_recording();
    }
}

void PlayPanel::editing_shortcuts() {
    if (shortcut(Button::k, {.control = true})) {
        ask_for_breakpoint();
    } else if (shortcut(Button::g, {.control = true})) {
        // A first press goes to the selected actor's diagram, if it has one.
        if (shows_graph() || graph_.diagram() == nullptr) {
            graph_.show_next();
        }
        wanted_ = Tab::graph;
    } else if (shortcut(Button::g, {.control = true, .shift = true}) &&
               graph_.diagram() != nullptr) {
        graph_.diagram()->ask_for_node();
    } else if (Playback* playback = session_.playback();
               playback != nullptr && (shortcut(Button::f9) || shortcut(Button::f10))) {
        TimelineBar::go_to_mark(*playback, shortcut(Button::f10));
    }
}

void PlayPanel::shortcuts() {
    // Ignore the modifiers, because the player may be holding Shift for the game.
    const auto pressed = [](Button key) {
        return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false);
    };
    if (pressed(Button::f5)) {
        play_or_pause();
    } else if (pressed(Button::f6) && session_.playback() != nullptr) {
        TimelineBar::step_back(*session_.playback());
    } else if (pressed(Button::f7)) {
        step();
    } else if (pressed(Button::f8) && session_.playback() != nullptr) {
        session_.stop_playback();
    }
}

bool PlayPanel::begin_tab(const std::string& title, Tab tab) {
    const bool is_shown =
        ImGui::BeginTabItem(fmt::format("{}###{}", title, static_cast<int>(tab)).c_str(), nullptr,
                            wanted_ == tab ? ImGuiTabItemFlags_SetSelected : 0);
    tab_ = is_shown ? tab : tab_;
    return is_shown;
}

void PlayPanel::pane() {
    Playback* playback = session_.playback();
    const std::uint64_t generation = playback != nullptr ? playback->generation() : 0;
    if (std::exchange(generation_, generation) != generation) {
        chain_.clear();
    }
    if (playback != nullptr) {
        timeline_.draw(*playback);
    }
    const bool errors =
        std::ranges::count(session_.faults(), Severity::error, &Fault::severity) > 0;
    if (!std::exchange(had_errors_, errors) && errors) {
        wanted_ = Tab::problems;
    }
    if (!std::exchange(had_playback_, playback != nullptr) && playback != nullptr &&
        !shows_graph()) {
        wanted_ = playback->is_debrief() ? Tab::marks : Tab::messages;
    }
    if (const std::uint64_t found = playback != nullptr ? playback->take_found() : 0) {
        chain_ = playback->messages().chain(found);
        wanted_ = Tab::messages;
    }
    if (!ImGui::BeginTabBar("tabs")) {
        return;
    }
    const auto tab = [this](const char* title, std::size_t count, Tab which,
                            const std::function<void()>& contents) {
        if (begin_tab(count == 0 ? title : fmt::format("{} ({})", title, count), which)) {
            contents();
            ImGui::EndTabItem();
        }
    };
    tab("Messages", 0, Tab::messages, [&] {
        playback != nullptr ? messages(*playback)
                            : ImGui::TextDisabled("Play (F5) to watch the messages flow.");
    });
    tab("Problems",
        session_.faults().size() + session_.findings().size() + session_.problems().size(),
        Tab::problems, [this] { problems_.draw(); });
    tab("Graph", 0, Tab::graph, [this] { graph_.draw(); });
    tab("Breakpoints", session_.breakpoints.all().size(), Tab::breakpoints,
        [this] { breakpoints(); });
    if (playback != nullptr && (playback->is_debrief() || !playback->marks().empty())) {
        tab("Marks", playback->marks().size(), Tab::marks, [&] { marks(*playback); });
    }
    ImGui::EndTabBar();
    wanted_.reset();
}

void PlayPanel::filters(Playback& playback) {
    const float width = 9 * ImGui::GetFontSize();
    ImGui::SetNextItemWidth(width);
    edit_text("##actor", "Actor", filter_.actor);
    ImGui::SameLine();
    if (const Actor actor = session_.shown_at(session_.selected()); toggle_button(
            "Selected", actor && filter_.actor == actor.path(), "Only the selected actor's")) {
        filter_.actor = filter_.actor == actor.path() ? "" : actor.path();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width);
    edit_text("##type", "Message type", filter_.type);
    ImGui::SameLine();
    if (bool tracing = playback.tracing(); ImGui::Checkbox("Listen", &tracing)) {
        playback.set_tracing(tracing);
    }
    tooltip("A busy world runs faster without the log");
    ImGui::SameLine();
    if (ImGui::Button("Clear")) {
        playback.messages().clear();
        chain_.clear();
    }
}

void PlayPanel::messages(Playback& playback) {
    filters(playback);
    message_table(playback, ImGui::GetContentRegionAvail().x * (chain_.empty() ? 1 : 0.6F));
    if (!chain_.empty()) {
        ImGui::SameLine();
        ImGui::BeginChild("causes");
        causes();
        ImGui::EndChild();
    }
}

void PlayPanel::message_table(Playback& playback, float width) {
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable | ImGuiTableFlags_SizingStretchProp;
    if (!ImGui::BeginTable("messages", 6, flags, {width, 0})) {
        return;
    }
    int column = 0;
    for (const auto& [title, share] : {std::pair{"Step", 0.5F},
                                       {"Message", 1.0F},
                                       {"From", 1.3F},
                                       {"To", 1.3F},
                                       {"Outcome", 0.9F},
                                       {"With", 1.4F}}) {
        // Hide the last two columns while the causes pane needs the room. That pane shows both.
        const bool hidden = column++ >= 4 && !chain_.empty();
        ImGui::TableSetupColumn(
            title,
            ImGuiTableColumnFlags_WidthStretch | (hidden ? ImGuiTableColumnFlags_Disabled : 0),
            share);
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableHeadersRow();
    const std::vector<const Delivery*> rows = playback.messages().matching(filter_);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const bool selected = !chain_.empty() && chain_.back().id == rows[row]->id;
            if (message_row(*rows[row], selected)) {
                chain_ = playback.messages().chain(selected ? 0 : rows[row]->id);
            }
        }
    }
    // Scroll to the newest row, unless the user has scrolled away or is pressing on a row.
    const bool is_held = ImGui::IsAnyItemActive() &&
                         ImGui::GetCurrentContext()->ActiveIdWindow == ImGui::GetCurrentWindow();
    if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY() && !is_held) {
        ImGui::SetScrollY(ImGui::GetCursorPosY() + ImGui::GetWindowHeight());
    }
    ImGui::EndTable();
}

void PlayPanel::causes() {
    ImGui::TextDisabled(chain_.front().cause != 0 ? "Causes (the first have left the log)"
                                                  : "Causes");
    for (const Delivery& delivery : chain_) {
        const std::string text = fmt::format("{}{} to {}", &delivery == chain_.data() ? "" : "↳ ",
                                             delivery.type, or_outside(delivery.to));
        if (const Actor actor =
                delivery.to.starts_with('/') ? session_.shown().find(delivery.to) : Actor{};
            ImGui::Selectable(fmt::format("{}##{}", as_label(text), delivery.id).c_str()) &&
            actor) {
            session_.select({session_.path_of(actor)});
        }
        tooltip(fmt::format("Step {}, from {}, {}\n{}", delivery.step, or_outside(delivery.from),
                            delivery.outcome, delivery.with)
                    .c_str());
    }
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s %s", chain_.back().outcome.c_str(), chain_.back().with.c_str());
    ImGui::PopTextWrapPos();
}

void PlayPanel::marks(Playback& playback) {
    ImGui::BeginChild("marks");
    for (const Mark& mark : std::vector{playback.marks()}) {
        ImGui::PushStyleColor(ImGuiCol_Text, TimelineBar::color_of(mark));
        if (ImGui::Selectable(fmt::format("{}  {}##{}", TimelineBar::time_of(playback, mark.step),
                                          as_label(mark.text), mark.step)
                                  .c_str(),
                              mark.step == playback.world().steps())) {
            playback.seek(mark.step);
        }
        ImGui::PopStyleColor();
    }
    if (playback.read_until() < playback.last_step()) {
        ImGui::TextDisabled("The recording has been read up to %s.",
                            TimelineBar::time_of(playback, playback.read_until()).c_str());
    } else if (playback.marks().empty()) {
        ImGui::TextDisabled("No step was done, and no mistake was made.");
    }
    ImGui::EndChild();
}

void PlayPanel::breakpoints() {
    if (ImGui::Button("Pause on a message… (Ctrl+K)")) {
        ask_for_breakpoint();
    }
    ImGui::SameLine();
    ImGui::TextDisabled("For a condition, right-click a field's name in the inspector.");
    for (const Breakpoint& breakpoint : session_.breakpoints.all()) {
        const std::string text = breakpoint.text();
        ImGui::PushID(text.c_str());
        if (ImGui::SmallButton("✕")) {
            session_.breakpoints.remove(breakpoint);
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopID();
    }
}

}  // namespace troupe::editor
