#pragma once

#include "play/playback.hpp"

namespace troupe::editor {

/// The slider that goes to any step, with its marks and the speed.
class TimelineBar {
public:
    void draw(Playback& playback);

    static void step_back(Playback& playback);
    /// Goes to the mark before or after the present step.
    static void go_to_mark(Playback& playback, bool next);
    /// Such as "1:05.2".
    [[nodiscard]] static std::string time_of(Playback& playback, std::uint64_t step);
    [[nodiscard]] static std::uint32_t color_of(const Mark& mark);

private:
    /// Returns the mark under the mouse, or null.
    static const Mark* draw_marks(Playback& playback);

    /// Where the knob is, while it is held.
    std::optional<std::uint64_t> knob_;
};

}  // namespace troupe::editor
