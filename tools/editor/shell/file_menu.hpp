#pragma once

#include "session.hpp"

#include <optional>

namespace troupe::editor {

/// Saving, closing, undoing, and the prompts that keep work from being lost.
class FileMenu {
public:
    explicit FileMenu(Session& session);

    void menus();
    /// Pass false while a text field is in use, to leave the undo shortcuts to that field.
    void shortcuts(bool undoes);
    /// Call this before a frame's fields are drawn. Text that is being typed in a field is then
    /// written in that frame, ahead of a request to save or close.
    void leave_field();
    /// Call this last in a frame.
    void dialog();

    void ask_to_close() { request_ = Request::close; }
    [[nodiscard]] bool asking() const { return question_ != Question::none; }
    [[nodiscard]] bool closed() const { return closed_; }

private:
    enum class Question : std::uint8_t { none, recover, overwrite, close };

    enum class Request : std::uint8_t { none, save, close };

    void handle_request(Request request);
    void save();
    void write();
    void reload();
    void undo(bool back);
    void ask_recover();
    void ask_overwrite();
    void ask_close();

    Session& session_;
    Question question_ = Question::none;
    Request request_ = Request::none;
    /// The number of refused edits at the time when a request made the editor leave the field.
    std::optional<std::uint64_t> refusals_before_;
    /// Whether to close once the file is saved.
    bool closing_ = false;
    bool closed_ = false;
};

}  // namespace troupe::editor
