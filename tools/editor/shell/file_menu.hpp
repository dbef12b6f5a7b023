#pragma once

#include "session.hpp"

#include <optional>

namespace troupe::editor {

/// Saving, closing, undoing, and the questions that keep work from being lost.
class FileMenu {
public:
    explicit FileMenu(Session& session);

    void menus();
    /// Those for undoing are left to a text field that is in use.
    void shortcuts(bool undoes);
    /// It comes before a frame's fields. What is being typed in one is then written in that frame,
    /// ahead of a wish to save or close.
    void leave_field();
    /// It comes last in a frame.
    void dialog();

    void ask_to_close() { wish_ = Wish::close; }
    [[nodiscard]] bool asking() const { return question_ != Question::none; }
    [[nodiscard]] bool closed() const { return closed_; }

private:
    enum class Question : std::uint8_t { none, recover, overwrite, close };

    enum class Wish : std::uint8_t { none, save, close };

    void grant(Wish wish);
    void save();
    void write();
    void reload();
    void undo(bool back);
    void ask_recover();
    void ask_overwrite();
    void ask_close();

    Session& session_;
    Question question_ = Question::none;
    Wish wish_ = Wish::none;
    /// How many edits had been refused when the field was left for the wish.
    std::optional<std::uint64_t> refusals_before_;
    /// Once the file is saved.
    bool closing_ = false;
    bool closed_ = false;
};

}  // namespace troupe::editor
