#pragma once

#include "panels/choices.hpp"
#include "workspace.hpp"

#include <functional>
#include <string>
#include <vector>

namespace troupe::editor {

/// The state that the panels share: the session, the single pop-up list, and the queued edits.
///
/// An edit replaces the data that the widgets are drawing. So widgets queue an edit with `later`,
/// and the edit is made after the frame's last widget.
class Workbench {
public:
    using Task = std::function<void()>;
    using Chosen = std::function<void(const std::string&)>;
    enum class Typing : bool { searches, also_answers };

    /// Says what is wrong with a text, or returns an empty one.
    using Check = std::function<std::string(const std::string&)>;

    Workbench(Workspace& all, Session& open)
        : workspace{all}, session{open}, types{open.document().types()} {}

    Workspace& workspace;
    Session& session;
    /// These change when a script or a declared message does.
    const Types& types;

    void later(Task task) { tasks_.push_back(std::move(task)); }
    /// Makes the change now, as one undo step. If it is refused, `refusal(where)` gives the reason.
    bool edit(const std::string& where, const std::function<void(Document&)>& change);
    void edit_later(const std::string& where, std::function<void(Document&)> change);
    [[nodiscard]] std::string refusal(const std::string& where) const;

    /// Calls `commit`, unless it is empty, when the user leaves the widget that was drawn last.
    void on_leaving(Task commit);
    /// Combines the edits from now until the mouse button is released into one undo step.
    void begin_drag();

    void choose(std::string title, Choices choices, Chosen chosen,
                Typing typing = Typing::searches);
    /// `chosen` receives an actor's document path, or the name of one of `extras`.
    void choose_actor(std::string title, Choices extras, Chosen chosen);
    /// Asks for an actor or a subsystem, and then for one of its properties to read.
    void choose_address(
        const std::string& title,
        const std::function<void(const std::string& actor, const std::string& property)>& chosen);
    /// Asks for a text, which starts as `text`. While `check` finds a fault, the fault is shown and
    /// the text is not taken.
    void ask(std::string title, std::string text, Chosen chosen, Check check = {});
    [[nodiscard]] bool choosing() const { return static_cast<bool>(list_.chosen); }

    /// Draws the pop-up list, and runs the queued tasks.
    void finish_frame();

private:
    struct List {
        std::string title{};
        Choices choices{};
        Chosen chosen{};
        Typing typing = Typing::searches;
        std::string text{};
        std::vector<std::size_t> matches{};
        int current = 0;
        bool fresh = true;
        Check check{};
    };

    void draw_list();
    /// Returns whether a match was clicked.
    bool draw_matches(bool scroll);

    std::vector<Task> tasks_;
    List list_;
    unsigned editing_ = 0;
    Task commit_;
    bool dragging_ = false;
    std::string refused_at_;
    std::string refusal_;
    std::uint64_t refused_revision_ = 0;
};

/// Disables the editor's one-key shortcuts while a text box is about to take the keyboard.
void claim_text_input();
/// Gives the keyboard to the next widget.
void focus_next();
void fault_text(const std::string& text);
/// Shows a tooltip with wrapped text for the last widget. Empty text shows nothing.
void wrapped_tooltip(const std::string& text);

}  // namespace troupe::editor
