#pragma once

#include "panels/graph_panel.hpp"
#include "problems_panel.hpp"
#include "timeline_bar.hpp"

#include <optional>

namespace troupe::editor {

/// The play controls, and the pane under the viewport.
class PlayPanel {
public:
    PlayPanel(Workbench& bench, GraphPanel& graph) : bench_{bench}, graph_{graph} {}

    void buttons();
    void menu();
    void shortcuts();
    /// Those that are left to a game or a text field while it has the keys.
    void editing_shortcuts();
    void pane();
    [[nodiscard]] bool shows_graph() const { return tab_ == Tab::graph; }

private:
    enum class Tab : std::uint8_t { messages, problems, graph, marks, breakpoints };

    void play_or_pause();
    void step();
    void ask_for_breakpoint();
    void ask_for_recording();
    bool begin_tab(const std::string& title, Tab tab);
    void messages(Playback& playback);
    void filters(Playback& playback);
    void message_table(Playback& playback, float width);
    void causes();
    void marks(Playback& playback);
    void breakpoints();

    Workbench& bench_;
    Session& session_ = bench_.session;
    GraphPanel& graph_;
    TimelineBar timeline_;
    ProblemsPanel problems_{session_};
    /// The tab that is shown, and one that is about to be.
    Tab tab_ = Tab::messages;
    std::optional<Tab> wanted_;
    LogFilter filter_;
    /// The causes of the message that was clicked, followed by that message.
    std::vector<Delivery> chain_;
    std::uint64_t generation_ = 0;
    bool had_errors_ = false;
    bool had_playback_ = false;
};

}  // namespace troupe::editor
