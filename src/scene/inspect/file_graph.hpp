#pragma once

// Every file that a scene can come to use. The loader notes each name of a file as it checks a
// value against its description, so nothing here knows any behaviour.

#include "read/file_reference.hpp"

#include <map>
#include <string>

namespace troupe::scene {

struct FileNode {
    /// Something reads it as a prefab, and it is not JSON.
    bool is_model = false;
    /// It is the player's: under "user://", or named only as a place to save. It is not followed.
    bool is_slot = true;
    /// The names in it, by their offsets.
    std::map<std::uint32_t, FileReference> file_references;
};

/// By full path. A file that `may_be_absent` is here even if it does not exist.
using FileGraph = std::map<std::string, FileNode>;

/// Makes no actor, but gives the world the scene's id. A JSON file is followed as far as it reads
/// as a scene, a prefab or a save, and is otherwise taken for some behaviour's own data.
[[nodiscard]] FileGraph file_graph_of(World& world, const std::string& scene);

}  // namespace troupe::scene
