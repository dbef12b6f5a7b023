#pragma once

// A save holds a whole world between two steps. Going on from one gives the same hashes as never
// having stopped. Call these between steps; a behaviour sends `SaveGame` or `LoadGame` to `@world`.

#include <troupe/scene/scene.hpp>

#include <string>

namespace troupe {

/// Waits for background work, and writes the file, or standard output for "-". If it throws
/// `Error`, or the process is killed, an older file of that name is whole.
void save_game(World& world, const std::string& file);

/// Replaces every actor, and the clock, with a save's. Handles on the old actors are dead.
/// If it throws `SceneError`, the world is as it was.
void load_game(World& world, const std::string& file);

}  // namespace troupe
