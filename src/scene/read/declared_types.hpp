#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

namespace troupe::scene {

/// A message may have the name of a behaviour.
struct TypeName {
    std::string name;
    bool is_message = false;

    auto operator<=>(const TypeName&) const = default;
};
/// The full path of the file that declares each type.
using TypeOrigins = std::map<TypeName, std::string>;

/// Scripts that were loaded together. All paths are full paths.
struct LoadedScripts {
    /// The text of each file that was read.
    std::map<std::string, std::string> texts;
    /// Each pair is a file, and a script that `require` has found beside it.
    std::set<std::pair<std::string, std::string>> required;
    /// Strings in the scripts that may be the names of files.
    std::set<std::string> mentioned;
    TypeOrigins types;
};

/// What a world's files have declared. It changes only together with the world's types.
struct DeclaredTypes {
    /// The JSON of each message, by name.
    std::map<std::string, std::string> messages;
    /// By the full path of a file under "scripts".
    std::map<std::string, std::shared_ptr<const LoadedScripts>> scripts;
    /// Of the versions that the world has now.
    TypeOrigins origins;
    /// Two scenes have declared different types of one name, so each must declare its own again.
    bool has_rivals = false;

    void set_origin(const TypeName& type, const std::string& file) {
        const std::string before = std::exchange(origins[type], file);
        has_rivals = has_rivals || (!before.empty() && before != file);
    }
};

}  // namespace troupe::scene
