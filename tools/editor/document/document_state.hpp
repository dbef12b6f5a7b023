#pragma once

#include "base/unicode.hpp"
#include "document/outline.hpp"
#include "document/types.hpp"
#include "document/undo_history.hpp"

#include <troupe/ext/files.hpp>

#include <filesystem>
#include <functional>

namespace troupe::editor {

/// The state that a `Document` shares with its `ActorTree` and its `ActorContents`.
struct DocumentState {
    DocumentState(std::string name, const Registry& registry)
        : file{std::move(name)}, types{registry} {}
    /// A document that is never saved.
    DocumentState(std::string name, Types known, std::string contents)
        : file{std::move(name)}, types{std::move(known)}, text{std::move(contents)} {}

    /// The text's outline, with the changes of the edit that is under way.
    Outline& outline() { return parsed ? *parsed : parsed.emplace(text, file, types.format()); }

    /// Returns `question(outline())`, or an empty value if the text is not valid.
    template <class Question>
    auto query(const Question& question) -> decltype(question(outline())) {
        try {
            return question(outline());
        } catch (const Error&) {
            return {};
        }
    }

    /// See `Document::edit`.
    void edit(std::string_view step, const std::function<void()>& edits);
    /// Lets `edits` change the outline, and then takes the changes back. Not for use inside `edit`.
    void try_out(const std::function<void()>& edits);
    /// Converts a file's path to the form that this document writes: relative to its own folder.
    [[nodiscard]] std::string relative_file(const std::string& path) const;
    std::string read();
    void replace_text(std::string step, std::string with);
    void text_changed();
    /// Brings the outline, whose changes give the `unwanted` text, back to the document's text.
    void take_back(const std::string& unwanted);
    void follow_text();
    void write_recovery_copy();

    std::string file;
    Types types;
    std::string text;
    std::optional<Outline> parsed;
    std::uint64_t revision = 1;

    UndoHistory history;
    std::function<void(const std::string&)> check;
    /// The nesting depth and the label of the edit that is under way.
    int depth = 0;
    std::string label;
    /// The old names of renamed states and actions, until `ActorContents::take_old_names` is
    /// called.
    std::vector<std::string> old_names;

    base::Encoding encoding = base::Encoding::utf8;
    /// The text and the bytes that were last read or saved. The bytes are absent if the file is.
    std::string saved_text;
    std::optional<std::string> saved_bytes;
    bool modified = false;
    std::optional<ext::FileStamp> seen_stamp;
    bool changed_on_disk = false;

    std::filesystem::path recovery_file;
    /// The unsaved text that an earlier run left, until it is recovered or discarded.
    std::optional<std::string> recoverable_text;
};

}  // namespace troupe::editor
