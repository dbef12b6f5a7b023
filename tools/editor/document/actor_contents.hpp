#pragma once

#include <troupe/core/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// The two kinds of link from an actor to other actors. Each kind has its own list.
enum class Link : std::uint8_t { wire, binding };

struct DocumentState;

/// Edits the contents of one actor: its tags, behaviours, properties, wires and bindings.
class ActorContents {
public:
    explicit ActorContents(DocumentState& state) : state_{&state} {}

    void add_tag(std::string_view actor, std::string_view tag);
    void remove_tag(std::string_view actor, std::string_view tag);

    // Behaviours and properties.

    void add_behaviour(std::string_view actor, std::string_view type);
    /// `inherited` means that the actor's prefab or model also has the behaviour.
    void remove_behaviour(std::string_view actor, std::string_view type, bool inherited = false);
    /// Moves the behaviour to the index `place` in `behaviours(actor)`.
    void move_behaviour(std::string_view actor, std::string_view type, std::size_t place);

    /// `property` is a key such as "position" or "Health.max". `actor` may also be a subsystem,
    /// such as "@physics", or "settings", "game", or "scene" for a key at the top of the file. A
    /// file may be given by its full path. If the value renames a state or an action, every use of
    /// the name in this file is renamed too.
    void set(std::string_view actor, std::string_view property, const Value& value);
    /// Returns the old names of the states and actions that `set` has renamed since the last call.
    [[nodiscard]] std::vector<std::string> take_old_names();
    /// Removes this file's value, so that the prefab's value or the default applies.
    void revert(std::string_view actor, std::string_view property);

    // Wires and bindings. A link is a map, in the form that a file uses. `place` is an index among
    // this file's links, and does not count inherited ones.

    void add_link(std::string_view actor, Link kind, const Value& link);
    void set_link(std::string_view actor, Link kind, std::size_t place, const Value& link);
    void remove_link(std::string_view actor, Link kind, std::size_t place);
    // Queries of this file's text. All return empty results while the text is not valid JSON.

    [[nodiscard]] std::vector<std::string> tags(std::string_view actor) const;
    [[nodiscard]] std::vector<std::string> behaviours(std::string_view actor) const;
    /// Lists the inherited behaviours and children that the actor drops. `restore` brings one back.
    [[nodiscard]] std::vector<std::string> dropped(std::string_view actor) const;
    void restore(std::string_view actor, std::string_view dropped);
    [[nodiscard]] std::optional<Value> value(std::string_view actor,
                                             std::string_view property) const;
    /// Whether a key such as "position.y" changes that value. `set` and `revert` remove such keys.
    [[nodiscard]] bool sets_part_of(std::string_view actor, std::string_view property) const;
    [[nodiscard]] std::vector<Value> links(std::string_view actor, Link kind) const;

private:
    DocumentState* state_;
};

/// An instance's entries, such as its variables, join those that it inherits. So this leaves out
/// the entries that are neither changed nor already its `own`.
[[nodiscard]] Value entries_to_write(Value edited, const Value& own, const Value& inherited);

}  // namespace troupe::editor
