#pragma once

// A scene or prefab file that is being edited. Its text is the one truth, and an edit patches it.
//
//     Document document{"range.json", registry};
//     const std::string gun = document.actors().add_actor("/player", "gun");
//     document.contents().add_behaviour(gun, "Weapon");
//     document.contents().set(gun, "Weapon.damage", 20);
//     document.save();
//
// An actor is named by its path, as in a world, with two additions. "#2" is the second of the
// siblings that are written in this file and have no name, and "/:rifle" is the entry "rifle" under
// "prefabs". The parent of the roots is "". An edit that throws `Error` has changed nothing.

#include "document/actor_contents.hpp"
#include "document/actor_tree.hpp"

#include <troupe/core/error.hpp>
#include <troupe/core/registry.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace troupe::editor {

class Types;

class Document {
public:
    /// A file that does not exist is an empty scene. Throws `Error` if it cannot be read.
    Document(const std::string& file, const Registry& registry);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] const std::string& file() const;
    [[nodiscard]] const Types& types() const;
    /// UTF-8 without a byte-order mark, however the file is encoded.
    [[nodiscard]] const std::string& text() const;
    /// Goes up whenever the text changes.
    [[nodiscard]] std::uint64_t revision() const;

    // Steps.

    /// `check` is given the text that an edit would leave, and refuses it by throwing. Undoing,
    /// redoing, `reload` and `recover` do not ask it.
    void check_with(std::function<void(const std::string& text)> check);
    /// Makes all the edits in `edits` one step, checked once, or none if anything throws.
    void edit(std::string_view label, const std::function<void()>& edits);
    /// All the steps from here to `end_gesture`, such as those of a drag, are undone as one.
    void begin_gesture();
    void end_gesture();
    /// Ends it, and takes its steps back.
    void cancel_gesture();
    [[nodiscard]] bool in_gesture() const;

    /// These say whether there was a step to take.
    bool undo();
    bool redo();
    /// Such as "Rename gun". Empty if there is no such step.
    [[nodiscard]] std::string undo_label() const;
    [[nodiscard]] std::string redo_label() const;

    // The file.

    /// Whether the text differs from what was last read or saved.
    [[nodiscard]] bool modified() const;
    /// Whether the file holds something else than what was last read or saved. Cheap to ask.
    [[nodiscard]] bool changed_on_disk() const;
    /// Replaces the file in one go, whether or not it has changed on disk.
    void save();
    /// Takes what the file holds now, as a step.
    void reload();

    /// Unsaved work is copied to the user's state folder after each step. This says whether an
    /// earlier run left some behind.
    [[nodiscard]] bool can_recover() const;
    /// Takes that work, as a step.
    void recover();
    /// Deletes the copy: for work that the user has chosen not to recover, or not to save.
    void discard_recovery();

    // Edits and questions. Each edit is a step, unless it is made inside `edit`.

    [[nodiscard]] ActorTree& actors() { return actors_; }
    [[nodiscard]] const ActorTree& actors() const { return actors_; }
    [[nodiscard]] ActorContents& contents() { return contents_; }
    [[nodiscard]] const ActorContents& contents() const { return contents_; }

private:
    std::unique_ptr<DocumentState> state_;
    ActorTree actors_;
    ActorContents contents_;
};

}  // namespace troupe::editor
