#pragma once

#include "panels/slot.hpp"
#include "panels/workbench.hpp"

#include <string>

namespace troupe::editor {

/// Draws the control that edits each kind of field, and decides which control gets the keyboard.
class FieldControls {
public:
    explicit FieldControls(Workbench& bench) : bench_{bench} {}

    void control(const Slot& slot);
    /// A button as wide as its cell, with its text on the left. Returns whether it was pressed.
    static bool left_button(const std::string& text);

    /// Gives the keyboard focus to the next row that is drawn with this `where`.
    void focus(std::string where);
    [[nodiscard]] bool focusing(const std::string& prefix) const;
    void end_frame();

    /// A text box that calls `entered` when the user leaves the box after changing the text.
    /// Returns the text as it is being typed.
    std::string text_box(const std::string& text, const Workbench::Chosen& entered,
                         const char* hint = "");

    /// The controls drawn between these two calls belong to the row with that `where`.
    void begin_row(const std::string& where) { focus_here_ = !focus_.empty() && focus_ == where; }
    void end_row() { focus_here_ = false; }
    /// Returns true once, inside the row that was passed to `focus`.
    bool takes_focus();

private:
    /// Returns the text as it is being typed.
    std::string type_into(const char* id, const std::string& text, const Workbench::Chosen& entered,
                          const char* hint);
    /// Returns false if the slot has no role that needs a control of its own.
    bool by_role(const Slot& slot);
    void text(const Slot& slot);
    void ask_for_match(const Slot& slot);
    void number(const Slot& slot, double speed);
    void numbers(const Slot& slot);
    void color(const Slot& slot);
    void pick(const Slot& slot);
    void ask_for(const Slot& slot, const Choices& extras);
    void ask_boolean(const Slot& slot);
    void optional(const Slot& slot);
    void container(const Slot& slot);
    void write(const Slot& slot, Value value);

    Workbench& bench_;
    std::string focus_;
    int focus_frames_ = 0;
    bool focus_here_ = false;
    /// The number that is being dragged.
    double dragged_ = 0;
};

}  // namespace troupe::editor
