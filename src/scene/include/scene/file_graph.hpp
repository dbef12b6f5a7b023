#pragma once

// Finds every file that a scene may use. The loader records each file name as it checks a value
// against its description, so nothing here knows about any behaviour.

#include "scene/file_reference.hpp"

#include <map>
#include <string>
#include <vector>

namespace troupe::scene {

struct FileNode {
    /// The file is read as a prefab, and is not JSON.
    bool is_model = false;
    /// The file belongs to the player: it is under "user://", or is named only as a place to save.
    /// References in it are not followed.
    bool is_slot = true;
    /// The scripts that `require` finds by their paths from this file.
    std::vector<std::string> required;
    /// For a file that a script names by a relative path: the highest folder that the path visits.
    std::string way_through;
    /// The references in the file, by offset.
    std::map<std::uint32_t, FileReference> file_references;
};

/// By full path. A file that `may_be_absent` is here even if it does not exist.
using FileGraph = std::map<std::string, FileNode>;

/// The full path of each file, other than a save, whose path from the scene is a string in one of
/// the world's scripts. The keys are those strings.
std::map<std::string, std::string> files_named_by_scripts(World& world, const std::string& scene);

/// Makes no actors, but gives the world the scene's game id. A JSON file is followed as far as it
/// parses as a scene, a prefab or a save, and is otherwise treated as a behaviour's own data.
[[nodiscard]] TROUPE_API FileGraph file_graph_of(World& world, const std::string& scene);

}  // namespace troupe::scene
