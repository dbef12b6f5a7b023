#pragma once

#include "base/unicode.hpp"
#include "document/outline.hpp"
#include "document/types.hpp"
#include "document/undo_history.hpp"

#include <troupe/ext/files.hpp>

#include <filesystem>
#include <functional>

namespace troupe::editor {

/// What a `Document` shares with its `ActorTree` and its `ActorContents`.
struct DocumentState {
    DocumentState(std::string name, const Registry& registry)
        : file{std::move(name)}, types{registry} {}

    /// The text's outline, with the changes of the edit that is under way.
    Outline& outline() { return parsed ? *parsed : parsed.emplace(text, file, types.format()); }

    /// What `question` says of the outline, or nothing if the text is not sound.
    template <class Question>
    auto ask(const Question& question) -> decltype(question(outline())) {
        try {
            return question(outline());
        } catch (const Error&) {
            return {};
        }
    }

    /// See `Document::edit`.
    void edit(std::string_view step, const std::function<void()>& edits);
    /// A file's path as this file writes it.
    [[nodiscard]] std::string relative_file(const std::string& path) const;
    std::string read();
    void replace_text(std::string step, std::string with);
    void text_changed();
    void back_up();

    std::string file;
    Types types;
    std::string text;
    std::optional<Outline> parsed;
    std::uint64_t revision = 1;

    UndoHistory history;
    std::function<void(const std::string&)> check;
    /// Of the edit that is under way.
    int depth = 0;
    std::string label;
    /// The states and actions that have been given other names, until they are taken.
    std::vector<std::string> old_names;

    base::Encoding encoding = base::Encoding::utf8;
    /// The text and the bytes that were last read or saved. There are no bytes without a file.
    std::string saved_text;
    std::optional<std::string> saved_bytes;
    bool modified = false;
    std::optional<ext::FileStamp> seen_stamp;
    bool changed_on_disk = false;

    std::filesystem::path recovery_file;
    /// What an earlier run left, until it is taken or turned down.
    std::optional<std::string> left_behind;
};

}  // namespace troupe::editor
