#pragma once

// A save holds a whole world between two steps. Continuing from a save gives the same hashes as
// never having stopped. Call these functions between steps; a behaviour sends `SaveGame` or
// `LoadGame` to `@world` instead.

#include <troupe/core/compiler.hpp>
#include <troupe/scene/scene.hpp>

#include <string>

namespace troupe {

/// Returns the full path for a name such as "user://scores.txt", and creates its folders. Any other
/// name is returned unchanged. Throws `Error` if the game has no id.
[[nodiscard]] TROUPE_API std::string user_file(World& world, const std::string& name);

/// Waits for background work, and writes the file, or standard output for "-". If this throws
/// `Error` or the process is killed, an older file of that name is left intact.
TROUPE_API void save_game(World& world, const std::string& name);

/// Replaces every actor, and the clock, with those of a save. Handles on the old actors become
/// dead. If this throws `SceneError`, the world is unchanged.
TROUPE_API void load_game(World& world, const std::string& file);

}  // namespace troupe
