#pragma once

#include "scene/run_files.hpp"
#include "scene/source_text.hpp"

#include <string>

namespace troupe::scene {

class Game;
class Load;

inline constexpr int save_version = 2;

/// Returns the reason why `SaveGame` clearly cannot write the file, whoever asks, or nothing.
std::optional<std::string> objection_to_saving(const Game& game, const std::string& file);

/// Throws `SceneError`.
Source read_save(const std::string& file, const Limits& limits);

/// Reads only the part of a save that names other files, and its prefabs. Throws `SceneError`.
void read_files_of_save(Load& load, const std::string& file);

/// With `same_run`, the world goes on counting its steps, keeps its game and the state of the
/// player's devices, and takes the save's random streams whatever its options say.
enum class RestoreMode : std::uint8_t { new_run, same_run };

/// On failure it throws `SceneError`, and leaves the world unchanged.
void restore_save(World& world, const Source& save, RestoreMode mode);
/// A save that does not wait for background work, and holds no posts.
std::string snapshot_text(World& world, const std::string& file);
/// Restores what this program has just saved, so it makes no trial. Throws `SceneError`.
void restore_snapshot(World& world, const Source& save);

/// Every fault that restoring the save into `game` would find.
std::vector<Fault> check_save(const Registry& registry, const std::string& file,
                              const Limits& limits, const Game& game);

}  // namespace troupe::scene
