#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace troupe::scene {

/// Scripts that were loaded together. All paths are full paths.
struct LoadedScripts {
    /// The text of each file that was read.
    std::map<std::string, std::string> texts;
    /// Each pair is a script and a file that it requires.
    std::set<std::pair<std::string, std::string>> required;
    /// Strings in the scripts that may be the names of files.
    std::set<std::string> mentioned;
    /// The names of the behaviours and subsystems that they declare.
    std::set<std::string> types;
};

/// What a world's files have declared. It changes only together with the world's types.
struct DeclaredTypes {
    /// The JSON of each message, by name.
    std::map<std::string, std::string> messages;
    /// By the full path of a file under "scripts".
    std::map<std::string, std::shared_ptr<const LoadedScripts>> scripts;
};

}  // namespace troupe::scene
