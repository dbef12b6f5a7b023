#pragma once

#include <troupe/core/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// The two lists that join an actor to others.
enum class Link : std::uint8_t { wire, binding };

struct DocumentState;

/// The edits of what one actor holds: its tags, behaviours, properties, wires and bindings.
class ActorContents {
public:
    explicit ActorContents(DocumentState& state) : state_{&state} {}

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
    // What this file says. All are empty while its text is not sound JSON.

    [[nodiscard]] std::vector<std::string> tags(std::string_view actor) const;
    [[nodiscard]] std::vector<std::string> behaviours(std::string_view actor) const;
    /// The inherited behaviours and children that the actor drops, and the way to get one back.
    [[nodiscard]] std::vector<std::string> dropped(std::string_view actor) const;
    void restore(std::string_view actor, std::string_view dropped);
    [[nodiscard]] std::optional<Value> value(std::string_view actor,
                                             std::string_view property) const;
    [[nodiscard]] std::vector<Value> links(std::string_view actor, Link kind) const;

private:
    DocumentState* state_;
};

}  // namespace troupe::editor
