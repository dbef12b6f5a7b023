#include "timeline_bar.hpp"

#include "ui.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {
namespace {

std::uint64_t step_aimed_at(Playback& playback) {
    return playback.seek_target().value_or(playback.world().steps());
}

void choose_speed(Playback& playback) {
    ImGui::SetNextItemWidth(4.6F * ImGui::GetFontSize());
    if (ImGui::BeginCombo("##speed", fmt::format("{}×", playback.speed).c_str())) {
        for (const double speed : {0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
            if (ImGui::Selectable(fmt::format("{}×", speed).c_str(), speed == playback.speed)) {
                playback.speed = speed;
            }
        }
        ImGui::EndCombo();
    }
}

}  // namespace

void TimelineBar::step_back(Playback& playback) {
    playback.seek(std::max<std::uint64_t>(step_aimed_at(playback), 1) - 1);
}

void TimelineBar::go_to_mark(Playback& playback, bool next) {
    const std::vector<Mark>& marks = playback.marks();
    const std::uint64_t now = step_aimed_at(playback);
    const auto later = std::ranges::lower_bound(marks, next ? now + 1 : now, {}, &Mark::step);
    playback.seek(next ? (later != marks.end() ? later->step : playback.last_step())
                       : (later != marks.begin() ? (later - 1)->step : 0));
}

std::string TimelineBar::time_of(Playback& playback, std::uint64_t step) {
    const auto tenths = static_cast<std::uint64_t>(10 * static_cast<double>(step) /
                                                   playback.world().steps_per_second());
    return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::uint32_t TimelineBar::color_of(const Mark& mark) {
    return mark.kind == Milestone::mistake ? IM_COL32(255, 80, 70, 255)
                                           : IM_COL32(90, 220, 120, 255);
}

void TimelineBar::draw(Playback& playback) {
    if (toggle_button(
            "◀", false,
            playback.is_debrief()
                ? "One step back (F6)"
                : "One step back (F6), or drag the slider.\nPlaying on forgets the later steps.")) {
        step_back(playback);
    }
    ImGui::SameLine();
    choose_speed(playback);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    const std::uint64_t first = playback.first_step();
    const std::uint64_t last = playback.last_step();
    std::uint64_t at = knob_.value_or(step_aimed_at(playback));
    const std::string text =
        playback.searching() ? "looking for the change; drag here to stop"
        : playback.seek_target()
            ? fmt::format("going to step {}", at)
            : fmt::format("{}, step {} of {}", time_of(playback, at), at, last);
    ImGui::SliderScalar("##timeline", ImGuiDataType_U64, &at, &first, &last, text.c_str(),
                        ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
    const bool is_held = ImGui::IsItemActive();
    const bool is_new_press = ImGui::IsItemActivated();
    const Mark* mark = draw_marks(playback);
    // A click on a mark goes to its very step.
    at = mark != nullptr && (is_new_press || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2))
             ? mark->step
             : at;
    if (is_held && knob_ != at) {
        playback.seek(at);
    }
    knob_ = is_held ? std::optional{at} : std::nullopt;
}

const Mark* TimelineBar::draw_marks(Playback& playback) {
    ImDrawList& out = *ImGui::GetWindowDrawList();
    const glm::vec2 from = to_glm(ImGui::GetItemRectMin());
    const glm::vec2 to = to_glm(ImGui::GetItemRectMax());
    // The knob's middle does not reach the slider's ends.
    const float margin = 2 + (ImGui::GetStyle().GrabMinSize / 2);
    const auto x_of = [&](std::uint64_t step) {
        const auto steps = std::max<std::uint64_t>(playback.last_step() - playback.first_step(), 1);
        return glm::mix(
            from.x + margin, to.x - margin,
            static_cast<float>(step - playback.first_step()) / static_cast<float>(steps));
    };
    if (playback.read_until() < playback.last_step()) {
        out.AddRectFilled({x_of(playback.read_until()), to.y - 3}, to_imgui(to),
                          ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    const Mark* under = nullptr;
    std::string texts;
    for (const Mark& mark : playback.marks()) {
        const float x = std::round(x_of(mark.step));
        // The slider's text stays readable between the two ticks.
        out.AddRectFilled({x - 2, from.y - 1}, {x + 3, from.y + 4}, color_of(mark));
        out.AddRectFilled({x - 2, to.y - 4}, {x + 3, to.y + 1}, color_of(mark));
        if (ImGui::IsItemHovered() && std::abs(ImGui::GetMousePos().x - x) < 4) {
            under = under != nullptr ? under : &mark;
            texts += fmt::format("{}  {}\n", time_of(playback, mark.step), mark.text);
        }
    }
    tooltip((under != nullptr
                 ? texts
                 : fmt::format("Snapshots take {} of {} MiB", playback.snapshot_bytes() >> 20U,
                               TimelineOptions{}.memory >> 20U))
                .c_str());
    return under;
}

}  // namespace troupe::editor
