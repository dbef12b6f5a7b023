#pragma once

#include <troupe/core/error.hpp>
#include <troupe/platform/window.hpp>

#include <imgui.h>

#include <chrono>
#include <map>
#include <memory>

namespace troupe::editor {

/// Dear ImGui on a `Window`, whose GL context must be current throughout.
class Ui {
public:
    explicit Ui(Window& window);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// ImGui sees only the input state at the start of a frame, so lay out a frame after each
    /// event.
    void take(const Window::EventOrText& input);
    void lay_out(const std::function<void()>& widgets);
    /// Draws the last frame that was laid out.
    void draw();

    /// `button` is a physical position on the keyboard, whereas ImGui identifies a letter by the
    /// user's layout.
    [[nodiscard]] bool held(Button button) const { return held_.contains(button); }
    /// Whether a key or button is down that may have a continuing effect.
    [[nodiscard]] bool busy() const;

private:
    void change_button(const Window::ButtonChanged& change);

    Window& window_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    /// Maps each held button to the button that was reported to ImGui.
    std::map<Button, Button> held_;
    std::string clipboard_;
    std::chrono::steady_clock::time_point last_frame_ = std::chrono::steady_clock::now();
};

inline ImVec2 to_imgui(glm::vec2 point) {
    return {point.x, point.y};
}

inline glm::vec2 to_glm(ImVec2 point) {
    return {point.x, point.y};
}

[[nodiscard]] ImVec4 color_of(Severity severity);
/// Shows a tooltip for the last widget.
void tooltip(const char* text);
/// A button that stays lit while `on`.
bool toggle_button(const char* label, bool on, const char* help, float width = 0);

/// A text box that preserves emoji and line breaks. Returns whether the text has changed.
bool edit_text(const char* label, const char* hint, std::string& text,
               ImGuiInputTextFlags flags = 0);

}  // namespace troupe::editor
