#pragma once

#include "document/outline.hpp"
#include "document/types.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::editor {

/// A place where a file names an actor.
struct Reference {
    enum class Kind : std::uint8_t { field, wire, binding, override_key };

    Kind kind = Kind::field;
    /// The string, or for an override its object.
    Node* node = nullptr;
    /// The full path of the actor that holds it, the path as written, and in full.
    std::string holder;
    std::string written;
    std::string target;
    /// For a path that climbs out of one of the scene's prefabs: that prefab. There is then a
    /// reference for each instance, and all have the one `node`.
    std::string prefab;

    void rewrite(Syntax& syntax, const std::string& path) const;
};

/// All that lead into the subtrees at `tops`, or that those hold, and maybe some others.
[[nodiscard]] std::vector<Reference> references_near(Outline& outline, const Types& types,
                                                     const std::vector<std::string>& tops);

/// A place where a file holds a name that some field declares, such as a state's or an action's.
struct NameUse {
    enum class Kind : std::uint8_t {
        item,      ///< It declares the name, in a list.
        key,       ///< It declares the name, as a key of a map.
        property,  ///< It is a value for its subject.
        message,   ///< It is in a message that its subject hears.
        relay,     ///< It is a wire that passes such messages on from its subject, unchanged.
    };

    Kind kind = Kind::property;
    Node* node = nullptr;
    /// An actor's path, or a subsystem's name.
    std::string subject;
    /// Where a relay leads.
    std::string target{};
};

/// What a prefab of the scene holds is listed for the prefab, and again for each instance.
[[nodiscard]] std::vector<NameUse> uses_of(Outline& outline, const Types& types, NameList names);

}  // namespace troupe::editor
