#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

struct PathReference {
    std::string holder;
    std::string written;
};

struct DocumentState;

/// Edits and queries a document's tree of actors.
class ActorTree {
public:
    explicit ActorTree(DocumentState& state) : state_{&state} {}

    // An edit that returns a path returns the actor's path after the edit. If a sibling already has
    // the name, a number is appended, except in `rename`, which refuses the name.

    std::string add_actor(std::string_view parent, std::string_view name = "actor");
    /// `prefab` is a name under "prefabs", or the path of a prefab or model file.
    std::string place(std::string_view parent, std::string_view prefab);
    /// Also removes the wires and bindings that lead to the actors, and sets fields that refer to
    /// the actors to null.
    void remove_actors(const std::vector<std::string>& actors);
    /// Describes, in a few words each, the references that `remove_actors` would take from other
    /// actors.
    [[nodiscard]] std::vector<std::string> references_into(
        const std::vector<std::string>& actors) const;
    std::string rename(std::string_view actor, std::string_view name);
    /// An actor inside another listed actor is copied only as part of that actor. Paths between the
    /// copied actors are changed to lead to the copies.
    std::vector<std::string> duplicate(const std::vector<std::string>& actors);
    /// Puts the actors before the sibling `before`, or last if `before` is empty. Their local poses
    /// do not change. No actor in the list may be inside another.
    std::vector<std::string> move(const std::vector<std::string>& actors, std::string_view parent,
                                  std::string_view before = {});
    /// Replaces the actor with an instance of the new prefab. Several actors must be siblings, and
    /// are first given a common parent.
    std::string make_prefab(const std::vector<std::string>& actors, std::string_view name);

    /// Returns the path that `holder` should write to refer to `target`. Unnamed actors along that
    /// path are given names, which can change the holder's own path.
    PathReference reference(std::string_view holder, std::string_view target);

    // Queries of this file's text. All return empty results while the text is not valid JSON.

    /// Whether the file holds one actor, and not a scene.
    [[nodiscard]] bool is_prefab() const;
    /// Whether the actor is written in this file, as opposed to inherited.
    [[nodiscard]] bool writes(std::string_view actor) const;
    /// Convert between an actor's path and the byte offset in `text()` at which its object begins.
    /// Do not call these inside `edit`.
    [[nodiscard]] std::string path_at(std::size_t offset) const;
    [[nodiscard]] std::optional<std::size_t> offset_of(std::string_view actor) const;
    /// Returns the path of the innermost actor whose object contains that byte. May be empty.
    [[nodiscard]] std::string path_around(std::size_t offset) const;
    /// Returns the last path part of each child that is written in this file, in order.
    [[nodiscard]] std::vector<std::string> children(std::string_view parent) const;
    [[nodiscard]] std::vector<std::string> prefabs() const;
    /// Returns the value of the actor's "prefab" key.
    [[nodiscard]] std::string prefab_of(std::string_view actor) const;

private:
    DocumentState* state_;
};

}  // namespace troupe::editor
