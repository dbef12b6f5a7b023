#pragma once

#include "session.hpp"

namespace troupe::editor {

/// Saving, closing, undoing, and the questions that keep work from being lost.
class FileMenu {
public:
    explicit FileMenu(Session& session);

    void menus();
    /// Those for undoing are left to a text field that is in use.
    void shortcuts(bool undoes);
    void dialog();

    void ask_to_close();
    [[nodiscard]] bool asking() const { return question_ != Question::none; }
    [[nodiscard]] bool closed() const { return closed_; }

private:
    enum class Question : std::uint8_t { none, recover, overwrite, close };

    void save();
    void write();
    void reload();
    void undo(bool back);
    void ask_recover();
    void ask_overwrite();
    void ask_close();

    Session& session_;
    Question question_ = Question::none;
    /// Once the file is saved.
    bool closing_ = false;
    bool closed_ = false;
};

}  // namespace troupe::editor
