#pragma once

#include "play/message_log.hpp"
#include "session.hpp"

#include <optional>

namespace troupe::editor {

/// The play controls, the timeline, the message log and the list of problems.
class PlayPanel {
public:
    explicit PlayPanel(Session& session) : session_{session} {}

    void buttons();
    void menu();
    void shortcuts();
    void pane();

private:
    void play_or_pause();
    void step();
    void step_back();
    void timeline(Playback& playback);
    void messages(Playback& playback);
    void filters(Playback& playback);
    void message_table(Playback& playback, float width);
    void causes();
    void problems();

    Session& session_;
    LogFilter filter_;
    /// The causes of the message that was clicked, followed by that message.
    std::vector<Delivery> chain_;
    std::uint64_t generation_ = 0;
    /// Where the timeline's knob is, while it is held.
    std::optional<std::uint64_t> knob_;
    bool had_errors_ = false;
    bool had_playback_ = false;
};

}  // namespace troupe::editor
