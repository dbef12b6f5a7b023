#include "problems_panel.hpp"

#include "stand_ins.hpp"
#include "ui.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <ranges>

namespace troupe::editor {

void ProblemsPanel::draw() {
    session_.check();
    std::vector<Fault> faults = session_.faults();
    std::ranges::copy(session_.findings(), std::back_inserter(faults));
    const bool is_empty = session_.problems().empty() && faults.empty();
    place_ = is_empty ? std::nullopt : place_;
    const std::optional<SourceLine> place = place_;
    ImGui::BeginChild("problems", {place ? ImGui::GetContentRegionAvail().x * 0.4F : 0, 0});
    for (Fault& fault : faults) {
        // Drop the excerpt's caret line, which would not line up in this font.
        fault.excerpt = fault.excerpt.substr(0, fault.excerpt.find('\n'));
        show_problem(fault.severity, fault.text(), [&] { return session_.actor_of(fault); });
    }
    for (const Notice& problem : session_.problems()) {
        show_problem(problem.severity, problem.text,
                     [&] { return session_.actor_named_in(problem.text); });
    }
    if (is_empty) {
        ImGui::TextDisabled("None.");
    } else if (!session_.problems().empty() && ImGui::Button("Clear")) {
        session_.clear_problems();
    }
    ImGui::EndChild();
    if (place) {
        ImGui::SameLine();
        ImGui::BeginGroup();
        draw_source(*place);
        ImGui::EndGroup();
    }
}

void ProblemsPanel::show_problem(Severity severity, const std::string& text,
                                 const std::function<std::string()>& find_actor) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(severity));
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
    if (!ImGui::IsItemHovered()) {
        return;
    }
    const std::string actor = find_actor();
    const std::optional<SourceLine> place = source_line_in(session_, text);
    if (place || !actor.empty()) {
        tooltip(
            (place ? fmt::format("Click to see line {}", place->line) : "Click to select " + actor)
                .c_str());
    }
    if (ImGui::IsItemClicked() && !actor.empty()) {
        session_.select({actor});
    }
    if (ImGui::IsItemClicked() && place) {
        place_ = place;
        scrolls_ = true;
        lines_.clear();
        const std::string source = ext::try_read_file(place->file).value_or("");
        for (const auto line : std::views::split(source, '\n')) {
            lines_.emplace_back(line.begin(), line.end());
        }
    }
}

void ProblemsPanel::draw_source(const SourceLine& place) {
    if (ImGui::SmallButton("✕")) {
        place_.reset();
    }
    ImGui::SameLine();
    if (ImGui::SmallButton("Copy the place")) {
        ImGui::SetClipboardText(
            with_stand_ins(fmt::format("{}:{}", place.file, place.line)).c_str());
    }
    ImGui::SameLine();
    ImGui::Text("%s:%zu", std::filesystem::path{place.file}.filename().c_str(), place.line);
    ImGui::BeginChild("source", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    for (std::size_t number = 1; number <= lines_.size(); ++number) {
        ImGui::TextDisabled("%zu", number);
        ImGui::SameLine(2.6F * ImGui::GetFontSize());
        ImGui::TextColored(color_of(number == place.line ? Severity::error : Severity::info), "%s",
                           lines_[number - 1].c_str());
        if (number == place.line && std::exchange(scrolls_, false)) {
            ImGui::SetScrollHereY();
        }
    }
    ImGui::EndChild();
}

}  // namespace troupe::editor
