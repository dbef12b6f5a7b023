#pragma once

#include "document/outline.hpp"
#include "document/types.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::editor {

/// A place where a file refers to an actor.
struct Reference {
    enum class Kind : std::uint8_t { field, wire, binding, override_key, dropped_child };

    Kind kind = Kind::field;
    /// The string that holds the path. For an override, this is the override's object.
    Node* node = nullptr;
    /// The full path of the actor that holds the reference, and then the target's path, both as
    /// written and in full.
    std::string holder;
    std::string written;
    std::string target;
    /// If the path leads out of one of the scene's prefabs, this is that prefab's name. There is
    /// then one reference for each instance, and they all share the same `node`.
    std::string prefab;

    /// For an address under "using": the wire, binding or transition that has it.
    Node* user = nullptr;

    void rewrite(Syntax& syntax, const std::string& path) const;
};

/// Returns every reference that leads into the subtrees at `tops` or that those subtrees hold. The
/// result may include other references too.
[[nodiscard]] std::vector<Reference> references_near(Outline& outline, const Types& types,
                                                     const std::vector<std::string>& tops);

[[nodiscard]] std::vector<Reference> all_references(Outline& outline, const Types& types);

/// A string that names a file, or a prefab.
struct FileUse {
    Node* node = nullptr;
    /// It may be a name under "prefabs".
    bool is_prefab = false;
    /// If the string is an actor's "prefab", the path of that actor.
    std::string instance{};
};

[[nodiscard]] std::vector<FileUse> files_in(Outline& outline, const Types& types);
/// Writes a name or a file in each place that names the prefab.
void replace_prefab(Outline& outline, const Types& types, const std::string& name,
                    const std::string& with);

/// A place where a file holds a name that some field declares, such as a state's or an action's.
struct NameUse {
    enum class Kind : std::uint8_t {
        item,         ///< Declares the name, as an item of a list.
        key,          ///< Declares the name, as a key of a map.
        member,       ///< Declares the name, as a field of a struct in a list.
        property,     ///< Is the value of one of the subject's properties.
        message,      ///< Is in a message that the subject receives.
        relay,        ///< Is a wire that forwards such messages from the subject, unchanged.
        address,      ///< Is in an address of one of the subject's properties.
        address_key,  ///< The same, in a key.
    };

    Kind kind = Kind::property;
    Node* node = nullptr;
    /// The actor's path or the subsystem's name to which the use applies.
    std::string subject;
    /// The actor to which a relay passes messages.
    std::string target{};
    /// How an address ends: with the name, and perhaps a part of its value.
    std::string part{};
};

/// A use inside one of the scene's prefabs is listed for the prefab, and again for each instance.
[[nodiscard]] std::vector<NameUse> uses_of(Outline& outline, const Types& types, NameList names);

}  // namespace troupe::editor
