#pragma once

// What a scene's files say of one actor, for tools. "Own" is what the scene writes under "actors",
// on the actor or in an override. All else is inherited from a prefab or a model.

#include <troupe/core/actor.hpp>
#include <troupe/core/description.hpp>
#include <troupe/core/value.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// A value that a file gives has actors as paths, as they are written, and files as full paths.
struct AuthoredProperty {
    enum class Origin : std::uint8_t { type_default, set_up, prefab, own };

    const meta::Field* field = nullptr;
    Origin origin = Origin::type_default;
    Value value{};
    /// What it would be without the scene's own value.
    Value inherited{};
};

struct AuthoredBehaviour {
    /// As a file writes it.
    std::string type{};
    const meta::BehaviourDescription* description = nullptr;
    /// It is under "behaviours", or owns a well-known property that is given. If not, it is only
    /// needed.
    bool listed = false;
    /// A prefab or a model lists it.
    bool inherited = false;
    /// The actor's behaviours that need it directly.
    std::vector<std::string> needed_by{};
    /// `enabled`, and then the description's, without state.
    std::vector<AuthoredProperty> properties{};
};

struct AuthoredWire {
    std::string on{};
    /// Empty if it passes the message on.
    std::string send{};
    /// The path, and the actor that it leads to now.
    std::string to{};
    Actor target{};
    bool inherited = false;
};

struct AuthoredBinding {
    /// Both are well-known, or "Type.property".
    std::string property{};
    std::string from_property{};
    /// The path, and the actor that it leads to now.
    std::string from{};
    Actor source{};
    bool inherited = false;
};

struct AuthoredActor {
    /// The nearest actor, itself first, that the scene writes. For any other than itself, this one
    /// comes with that one's prefab or model.
    Actor written{};
    /// The prefab of which it is an instance, or else the prefab or model that it comes with: a
    /// name under "prefabs", or a file's full path. May be empty.
    std::string prefab{};
    /// Where the scene's object for it begins, be that an override: in bytes of UTF-8, after any
    /// byte-order mark. Empty if there is none.
    std::optional<std::size_t> offset{};
    /// In the order in which they start.
    std::vector<AuthoredBehaviour> behaviours{};
    std::vector<std::string> inherited_tags{};
    /// The inherited ones come first, and then the scene's own in their order.
    std::vector<AuthoredWire> wires{};
    std::vector<AuthoredBinding> bindings{};
};

}  // namespace troupe
