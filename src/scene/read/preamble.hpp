#pragma once

// The keys of a file that must be read before its actors: "include", "messages", "scripts" and
// "prefabs".

#include "read/document.hpp"

#include <array>
#include <string>
#include <vector>

namespace troupe::scene {

inline constexpr std::array<std::string_view, 3> preamble_keys{"include", "messages", "scripts"};
inline constexpr std::array<std::string_view, 10> scene_keys{
    "game",   "settings", "subsystems", "prefabs",  "actors",
    "troupe", "$schema",  "include",    "messages", "scripts"};

/// Reads the files that a scene or a prefab file includes, gives the world the types that they all
/// declare, and promises their prefabs. Returns the files in the order in which they merge, which
/// ends with the file itself. Throws `SceneError` if the types cannot be had.
std::vector<Layer> read_preamble(Document& document, Json root);

/// Gives the world only the types of a file, in the same way.
void read_types_of(Load& load, const std::string& file, const Place& wanted_at);

}  // namespace troupe::scene
