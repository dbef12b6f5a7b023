#pragma once

// A scene or prefab file that is being edited. The text is the only source of truth, and each edit
// patches the text.
//
//     Document document{"range.json", registry};
//     const std::string gun = document.actors().add_actor("/player", "gun");
//     document.contents().add_behaviour(gun, "Weapon");
//     document.contents().set(gun, "Weapon.damage", 20);
//     document.save();
//
// An actor is named by its path, as in a world, with two additions. "#2" is the second of the
// unnamed siblings that are written in this file, and "/:rifle" is the entry "rifle" under
// "prefabs". The parent of the roots is "". An edit that throws `Error` has changed nothing.

#include "document/actor_contents.hpp"
#include "document/actor_tree.hpp"
#include "document/clipboard.hpp"
#include "document/prefabs.hpp"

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
    /// A file that does not exist opens as an empty scene. Throws `Error` if the file is
    /// unreadable.
    Document(const std::string& file, const Registry& registry);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] const std::string& file() const;
    [[nodiscard]] const Types& types() const;
    /// Call this when the scene's scripts or messages have changed the types.
    void set_types(const Registry& registry);
    /// UTF-8 without a byte-order mark, however the file is encoded.
    [[nodiscard]] const std::string& text() const;
    /// Goes up whenever the text changes.
    [[nodiscard]] std::uint64_t revision() const;

    // Undo steps.

    /// `check` receives the text that an edit would produce, and refuses the edit by throwing.
    /// `undo`, `redo`, `reload` and `recover` do not call `check`.
    void check_with(std::function<void(const std::string& text)> check);
    /// Combines all the edits in `edits` into one step, which is checked once. If anything throws,
    /// none of the edits is made.
    void edit(std::string_view label, const std::function<void()>& edits);
    /// All the steps from here to `end_gesture`, such as those of a drag, are undone as one.
    void begin_gesture();
    void end_gesture();
    /// Ends the gesture, and reverts its steps.
    void cancel_gesture();
    [[nodiscard]] bool in_gesture() const;

    /// These return whether there was a step to undo or redo.
    bool undo();
    bool redo();
    /// Such as "Rename gun". Empty if there is no such step.
    [[nodiscard]] std::string undo_label() const;
    [[nodiscard]] std::string redo_label() const;
    /// These tell the document's steps apart, and are 0 if there is no such step.
    [[nodiscard]] std::uint64_t undo_id() const;
    [[nodiscard]] std::uint64_t redo_id() const;

    // The file.

    /// Whether the text differs from what was last read or saved.
    [[nodiscard]] bool modified() const;
    /// Whether the file on disk differs from what was last read or saved. This is cheap to call.
    [[nodiscard]] bool changed_on_disk() const;
    /// Replaces the file atomically, even if the file has changed on disk.
    void save();
    /// Writes the text to another file, with its paths changed to hold there.
    void save_copy(const std::string& file) const;
    /// Replaces the text with the file's current contents, as one undo step.
    void reload();

    /// Unsaved work is copied to the user's state folder after each step. Returns whether an
    /// earlier run left such a recovery copy.
    [[nodiscard]] bool can_recover() const;
    /// Replaces the text with the recovery copy, as one undo step.
    void recover();
    /// Deletes the recovery copy, when the user has chosen not to recover or not to save the work.
    void discard_recovery();

    // Edits and queries. Each edit is an undo step of its own, unless it is made inside `edit`.

    [[nodiscard]] ActorTree& actors() { return actors_; }
    [[nodiscard]] const ActorTree& actors() const { return actors_; }
    [[nodiscard]] ActorContents& contents() { return contents_; }
    [[nodiscard]] const ActorContents& contents() const { return contents_; }
    [[nodiscard]] Prefabs& prefabs() { return prefabs_; }
    [[nodiscard]] const Prefabs& prefabs() const { return prefabs_; }
    [[nodiscard]] Clipboard& clipboard() { return clipboard_; }
    [[nodiscard]] const Clipboard& clipboard() const { return clipboard_; }

private:
    std::unique_ptr<DocumentState> state_;
    ActorTree actors_;
    ActorContents contents_;
    Prefabs prefabs_{*state_};
    Clipboard clipboard_{*state_};
};

}  // namespace troupe::editor
