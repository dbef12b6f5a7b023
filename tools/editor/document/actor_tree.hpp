#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

struct Mention {
    std::string holder;
    std::string written;
};

struct DocumentState;

/// The edits that change a document's tree of actors, and the questions about that tree.
class ActorTree {
public:
    explicit ActorTree(DocumentState& state) : state_{&state} {}

    // Edits that give a path give the one that the actor has afterwards. A name that a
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

private:
    DocumentState* state_;
};

}  // namespace troupe::editor
