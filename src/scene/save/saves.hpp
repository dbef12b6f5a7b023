#pragma once

#include "read/source_text.hpp"

#include <string>

namespace troupe::scene {

class Game;
class Load;

inline constexpr int save_version = 2;

/// Says why `SaveGame` cannot write that file, whoever asks, if it plainly cannot.
std::optional<std::string> objection_to_saving(const Game& game, const std::string& file);

/// By its first bytes, so a save that is cut short is one too.
bool is_save(const std::string& file);

/// `file` is where it will lie, since it names other files from there.
std::string save_text(World& world, const std::string& file);

/// Throws `SceneError`.
Source read_save(const std::string& file, const Limits& limits);

/// Reads only the part of a save that names other files, and its prefabs. Throws `SceneError`.
void read_files_of_save(Load& load, const std::string& file);

/// A world that is running goes on counting its steps, keeps its game and its picture of the
/// player's devices, and takes the save's random streams whatever its options say.
enum class RestoreMode : std::uint8_t { new_run, same_run };

/// Throws `SceneError`, and then leaves the world alone.
void restore_save(World& world, const Source& save, RestoreMode mode);
/// Every fault that restoring it into that game would find.
std::vector<Fault> check_save(const Registry& registry, const std::string& file,
                              const Limits& limits, const Game& game);

}  // namespace troupe::scene
