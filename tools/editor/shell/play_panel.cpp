#include "play_panel.hpp"

#include "as_label.hpp"
#include "play/playback.hpp"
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

/// Clicking the text selects the actor that `find_actor` returns.
void show_problem(Session& session, Severity severity, const std::string& text,
                  const std::function<std::string()>& find_actor) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(severity));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
    if (const std::string actor = ImGui::IsItemHovered() ? find_actor() : ""; !actor.empty()) {
        tooltip(("Click to select " + actor).c_str());
        if (ImGui::IsItemClicked()) {
            session.select({actor});
        }
    }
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

void PlayPanel::step_back() {
    if (Playback* playback = session_.playback()) {
        const std::uint64_t now = playback->seek_target().value_or(playback->world().steps());
        playback->seek(std::max<std::uint64_t>(now, 1) - 1);
    }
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
        step_back();
    }
    if (ImGui::MenuItem("Step", "F7")) {
        step();
    }
    if (ImGui::MenuItem("Stop", "F8", false, begun)) {
        session_.stop_playback();
    }
}

void PlayPanel::shortcuts() {
    // Ignore the modifiers, because the player may be holding Shift for the game.
    const auto pressed = [](Button key) {
        return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key), false);
    };
    if (pressed(Button::f5)) {
        play_or_pause();
    } else if (pressed(Button::f6)) {
        step_back();
    } else if (pressed(Button::f7)) {
        step();
    } else if (pressed(Button::f8) && session_.playback() != nullptr) {
        session_.stop_playback();
    }
}

void PlayPanel::pane() {
    Playback* playback = session_.playback();
    const std::uint64_t generation = playback != nullptr ? playback->generation() : 0;
    if (std::exchange(generation_, generation) != generation) {
        chain_.clear();
    }
    if (playback != nullptr) {
        timeline(*playback);
    }
    const bool errors =
        std::ranges::count(session_.faults(), Severity::error, &Fault::severity) > 0;
    const bool new_errors = !std::exchange(had_errors_, errors) && errors;
    const bool new_play = !std::exchange(had_playback_, playback != nullptr) && playback != nullptr;
    if (!ImGui::BeginTabBar("tabs")) {
        return;
    }
    if (ImGui::BeginTabItem("Messages", nullptr, new_play ? ImGuiTabItemFlags_SetSelected : 0)) {
        if (playback != nullptr) {
            messages(*playback);
        } else {
            ImGui::TextDisabled("Play (F5) to watch the messages flow.");
        }
        ImGui::EndTabItem();
    }
    const std::size_t count = session_.faults().size() + session_.problems().size();
    const std::string title = count == 0 ? "Problems" : fmt::format("Problems ({})", count);
    if (ImGui::BeginTabItem((title + "###problems").c_str(), nullptr,
                            new_errors ? ImGuiTabItemFlags_SetSelected : 0)) {
        problems();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void PlayPanel::timeline(Playback& playback) {
    if (toggle_button(
            "◀", false,
            "One step back (F6), or drag the slider.\nPlaying on forgets the later steps.")) {
        step_back();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const std::uint64_t first = 0;
    const std::uint64_t last = playback.last_step();
    std::uint64_t at = knob_.value_or(playback.seek_target().value_or(playback.world().steps()));
    const std::string text = playback.seek_target() ? fmt::format("replaying: step {} of {}",
                                                                  playback.world().steps(), at)
                                                    : fmt::format("step {} of {}", at, last);
    ImGui::SliderScalar("##timeline", ImGuiDataType_U64, &at, &first, &last, text.c_str(),
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    if (ImGui::IsItemActive()) {
        playback.set_running(false);
        knob_ = at;
    } else if (knob_) {
        playback.seek(*std::exchange(knob_, std::nullopt));
    }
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
        const std::string text =
            fmt::format("{}{} to {}##{}", &delivery == chain_.data() ? "" : "↳ ", delivery.type,
                        or_outside(delivery.to), delivery.id);
        if (const Actor actor =
                delivery.to.starts_with('/') ? session_.shown().find(delivery.to) : Actor{};
            ImGui::Selectable(as_label(text).c_str()) && actor) {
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

void PlayPanel::problems() {
    ImGui::BeginChild("problems");
    for (Fault fault : session_.faults()) {
        // Drop the excerpt's caret line, which would not line up in this font.
        fault.excerpt = fault.excerpt.substr(0, fault.excerpt.find('\n'));
        show_problem(session_, fault.severity, fault.text(),
                     [&] { return session_.actor_of(fault); });
    }
    for (const Notice& problem : session_.problems()) {
        show_problem(session_, problem.severity, problem.text,
                     [&] { return session_.actor_named_in(problem.text); });
    }
    if (session_.problems().empty() && session_.faults().empty()) {
        ImGui::TextDisabled("None.");
    } else if (!session_.problems().empty() && ImGui::Button("Clear")) {
        session_.clear_problems();
    }
    ImGui::EndChild();
}

}  // namespace troupe::editor
