#pragma once

// What a scene's files say about one actor, for tools. "Own" values are those that the scene writes
// under "actors", on the actor or in an override. All others are inherited from a prefab or a
// model.

#include <troupe/core/actor.hpp>
#include <troupe/core/description.hpp>
#include <troupe/core/value.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// In these values, an actor is a path as the file writes it, and a file is a full path.
struct AuthoredProperty {
    enum class Origin : std::uint8_t { type_default, set_up, prefab, own };

    const meta::Field* field = nullptr;
    Origin origin = Origin::type_default;
    Value value{};
    /// The value that the property would have without the scene's own value.
    Value inherited{};
};

struct AuthoredBehaviour {
    /// The type's name as a file writes it.
    std::string type{};
    const meta::BehaviourDescription* description = nullptr;
    /// The behaviour is under "behaviours", or owns a well-known property that is set. Otherwise it
    /// is present only because another behaviour needs it.
    bool listed = false;
    /// A prefab or a model lists the behaviour.
    bool inherited = false;
    /// The actor's behaviours that need this one directly.
    std::vector<std::string> needed_by{};
    /// `enabled`, and then the description's fields other than state.
    std::vector<AuthoredProperty> properties{};
};

struct AuthoredWire {
    std::string on{};
    /// Empty if the wire forwards the message itself.
    std::string send{};
    /// The path, and the actor that it leads to now.
    std::string to{};
    Actor target{};
    bool inherited = false;
};

struct AuthoredBinding {
    /// Each is the name of a well-known property, or "Type.property". A binding with an expression
    /// gives that in place of the second, and the path of its first source.
    std::string property{};
    std::string from_property{};
    /// The path, and the actor that it leads to now.
    std::string from{};
    Actor source{};
    bool inherited = false;
};

struct AuthoredActor {
    /// The nearest actor, from this one upward, that the scene itself writes. If that is an
    /// ancestor, this actor comes from the ancestor's prefab or model.
    Actor written{};
    /// The prefab of which the actor is an instance, or else the prefab or model that the actor
    /// comes from. This is a name under "prefabs", or a file's full path. May be empty.
    std::string prefab{};
    /// Where the scene's object or override for the actor begins, in bytes of UTF-8 after any
    /// byte-order mark. Empty if the scene has no such object.
    std::optional<std::size_t> offset{};
    /// In the order in which they start.
    std::vector<AuthoredBehaviour> behaviours{};
    std::vector<std::string> inherited_tags{};
    /// The inherited entries come first, and then the scene's own in their order.
    std::vector<AuthoredWire> wires{};
    std::vector<AuthoredBinding> bindings{};
};

}  // namespace troupe
