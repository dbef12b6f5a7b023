#pragma once

// A scene or prefab file that is being edited. Its text is the one truth, and an edit patches it.
//
//     Document document{"range.json", registry};
//     const std::string gun = document.add_actor("/player", "gun");
//     document.add_behaviour(gun, "Weapon");
//     document.set(gun, "Weapon.damage", 20);
//     document.save();
//
// An actor is named by its path, as in a world, with two additions. "#2" is the second of the
// siblings that are written in this file and have no name, and "/:rifle" is the entry "rifle" under
// "prefabs". The parent of the roots is "". An edit that throws `Error` has changed nothing.

#include <troupe/core/error.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/core/value.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// The two lists that join an actor to others.
enum class Link : std::uint8_t { wire, binding };

struct Mention {
    std::string holder;
    std::string written;
};

struct DocumentState;

class Document {
public:
    /// A file that does not exist is an empty scene. Throws `Error` if it cannot be read.
    Document(const std::string& file, const Registry& registry);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    [[nodiscard]] const std::string& file() const;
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

    // Actors. Those that give a path give the one that the actor has afterwards. A name that a
    // sibling has gets a number, except in `rename`, which refuses it.

    std::string add_actor(std::string_view parent, std::string_view name = "actor");
    /// `prefab` is a name under "prefabs", or the path of a prefab or model file.
    std::string place(std::string_view parent, std::string_view prefab);
    /// Wires and bindings that lead to it go too, and fields that name it become null.
    void remove_actors(const std::vector<std::string>& actors);
    /// What that would take from other actors, each in a few words.
    [[nodiscard]] std::vector<std::string> ties_to(const std::vector<std::string>& actors) const;
    std::string rename(std::string_view actor, std::string_view name);
    /// One that is inside another is copied with that. Paths from one copy to another follow them.
    std::vector<std::string> duplicate(const std::vector<std::string>& actors);
    /// Puts them before the sibling `before`, or else last. Their local poses stay as they are.
    /// None may be inside another.
    std::vector<std::string> move(const std::vector<std::string>& actors, std::string_view parent,
                                  std::string_view before = {});
    /// Leaves an instance in the actor's place. Several must be siblings, and get a common parent.
    std::string make_prefab(const std::vector<std::string>& actors, std::string_view name);

    void add_tag(std::string_view actor, std::string_view tag);
    void remove_tag(std::string_view actor, std::string_view tag);

    // Behaviours and properties.

    void add_behaviour(std::string_view actor, std::string_view type);
    /// `inherited` says that the actor's prefab or model has it too.
    void remove_behaviour(std::string_view actor, std::string_view type, bool inherited = false);
    /// To a place among `behaviours(actor)`.
    void move_behaviour(std::string_view actor, std::string_view type, std::size_t place);

    /// `property` is "position" or "Health.max". `actor` may be a subsystem, "@physics", or
    /// "settings". Files may be given by their full paths. A state or an action that gets another
    /// name gets it wherever this file uses it.
    void set(std::string_view actor, std::string_view property, const Value& value);
    /// The names that `set` has replaced in that way, since this was last called.
    [[nodiscard]] std::vector<std::string> take_old_names();
    /// Takes this file's value away, so that the prefab's or the default shows.
    void revert(std::string_view actor, std::string_view property);

    // Wires and bindings: maps, as a file writes them. Places count this file's alone.

    void add_link(std::string_view actor, Link kind, const Value& link);
    void set_link(std::string_view actor, Link kind, std::size_t place, const Value& link);
    void remove_link(std::string_view actor, Link kind, std::size_t place);
    /// What `holder` should write to mean `target`. Unnamed actors on the way are given names,
    /// which can change the holder's own path.
    Mention reference(std::string_view holder, std::string_view target);

    // What this file says. All are empty while its text is not sound JSON.

    /// Whether the file holds one actor, and not a scene.
    [[nodiscard]] bool is_prefab() const;
    /// Whether the actor is written here, and not inherited.
    [[nodiscard]] bool writes(std::string_view actor) const;
    /// The path of the actor whose object begins at that byte of `text()`, and the reverse.
    /// Ask outside `edit`.
    [[nodiscard]] std::string path_at(std::size_t offset) const;
    [[nodiscard]] std::optional<std::size_t> offset_of(std::string_view actor) const;
    /// The innermost actor whose object holds that byte. May be empty.
    [[nodiscard]] std::string path_around(std::size_t offset) const;
    /// The last parts of the paths of the children that are written here, in order.
    [[nodiscard]] std::vector<std::string> children(std::string_view parent) const;
    [[nodiscard]] std::vector<std::string> prefabs() const;
    /// What the actor's "prefab" says.
    [[nodiscard]] std::string prefab_of(std::string_view actor) const;
    [[nodiscard]] std::vector<std::string> tags(std::string_view actor) const;
    [[nodiscard]] std::vector<std::string> behaviours(std::string_view actor) const;
    /// The inherited behaviours and children that the actor drops, and the way to get one back.
    [[nodiscard]] std::vector<std::string> dropped(std::string_view actor) const;
    void restore(std::string_view actor, std::string_view dropped);
    [[nodiscard]] std::optional<Value> value(std::string_view actor,
                                             std::string_view property) const;
    [[nodiscard]] std::vector<Value> links(std::string_view actor, Link kind) const;

private:
    std::unique_ptr<DocumentState> state_;
};

}  // namespace troupe::editor
