#pragma once

// A save holds a whole world between two steps. Going on from one gives the same hashes as never
// having stopped. Call these between steps; a behaviour sends `SaveGame` or `LoadGame` to `@world`.

#include <troupe/scene/scene.hpp>

#include <string>

namespace troupe {

/// The full path for a name such as "user://scores.txt", whose folders it makes. Any other name is
/// given back. Throws `Error` if the game has no id.
[[nodiscard]] std::string user_file(World& world, const std::string& name);

/// Waits for background work, and writes the file, or standard output for "-". If it throws
/// `Error`, or the process is killed, an older file of that name is whole.
void save_game(World& world, const std::string& name);

/// Replaces every actor, and the clock, with a save's. Handles on the old actors are dead.
/// If it throws `SceneError`, the world is as it was.
void load_game(World& world, const std::string& file);

}  // namespace troupe
