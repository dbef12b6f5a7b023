#pragma once

#include "panels/choices.hpp"

#include <functional>
#include <string>
#include <vector>

namespace troupe::editor {

/// What the panels share: the session, the one list that pops up, and the edits that wait.
///
/// An edit replaces what the widgets are drawing from, so they ask for it with `later`, and it is
/// made when the frame's widgets are done.
class Workbench {
public:
    using Task = std::function<void()>;
    using Chosen = std::function<void(const std::string&)>;
    enum class Typing : bool { searches, also_answers };

    explicit Workbench(Session& open) : session{open}, types{open.registry()} {}

    Session& session;
    const Types types;

    void later(Task task) { tasks_.push_back(std::move(task)); }
    /// Makes one step of it, now. If it is refused, `refusal(where)` says why.
    bool edit(const std::string& where, const std::function<void(Document&)>& change);
    void edit_later(const std::string& where, std::function<void(Document&)> change);
    [[nodiscard]] std::string refusal(const std::string& where) const;

    /// For the last widget: what to do once the user has left it, unless `commit` is empty.
    void on_leaving(Task commit);
    /// Edits are one step from now until the mouse is let go.
    void begin_drag();

    void choose(std::string title, Choices choices, Chosen chosen,
                Typing typing = Typing::searches);
    /// `chosen` gets a document's path, or the name of one of `extras`.
    void choose_actor(std::string title, Choices extras, Chosen chosen);
    [[nodiscard]] bool choosing() const { return static_cast<bool>(list_.chosen); }

    /// Draws the list, and does what waits.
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
    };

    void draw_list();
    /// Says whether one was clicked.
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

/// Keeps the editor's one-key shortcuts off while a box is about to take the keys.
void claim_typing();
/// Gives the keyboard to the next widget.
void focus_next();
/// For the last widget. It wraps, and shows nothing for no text.
void explain(const std::string& text);

}  // namespace troupe::editor
