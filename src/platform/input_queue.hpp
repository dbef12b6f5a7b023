#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/platform/window.hpp>

#include <array>
#include <bitset>
#include <optional>
#include <utility>
#include <vector>

namespace troupe::platform {

inline constexpr std::size_t pad_axis_count =
    static_cast<std::size_t>(PadAxis::pad_right_trigger) + 1;

[[nodiscard]] TROUPE_API std::vector<Window::Event> without_text(
    const std::vector<Window::EventOrText>& all);

/// Turns raw input from the window system into the events that `Window` documents.
class TROUPE_API InputQueue {
public:
    void button(Button button, bool pressed, bool cancelled = false);
    void axis(PadAxis axis, float value, bool cancelled = false);
    void pointer(glm::vec2 position);
    void scroll(glm::vec2 delta);
    void type(char32_t character) { events_.emplace_back(Window::Typed{character}); }
    void focus(bool focused);
    [[nodiscard]] bool focused() const { return focused_; }

    /// For a window that had the focus when it was created. No focus event is queued.
    void assume_focus() { focused_ = true; }

    /// Forgets the pointer's position, so that re-entering elsewhere does not count as movement.
    void pointer_left() { pointer_.reset(); }

    void mark_exposed() { exposed_ = true; }
    [[nodiscard]] bool take_exposed() { return std::exchange(exposed_, false); }

    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] std::vector<Window::Event> take() { return without_text(take_with_text()); }
    [[nodiscard]] std::vector<Window::EventOrText> take_with_text() {
        return std::exchange(events_, {});
    }

private:
    std::vector<Window::EventOrText> events_;
    std::bitset<std::size_t{1} << (8 * sizeof(Button))> held_;
    std::array<float, pad_axis_count> axes_{};
    std::optional<glm::vec2> pointer_;
    bool focused_ = false;
    bool exposed_ = false;
};

}  // namespace troupe::platform
