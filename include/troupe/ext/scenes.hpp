#pragma once

// Queries about the scenes, prefabs and input files of a world.

#include <troupe/ext/hooks.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// Calls the listener for each spawned instance of a prefab, before the instance starts. Lanes may
/// call the listener in parallel. If the listener throws, the spawn is refused.
TROUPE_API Connection on_instance(World& world,
                                  std::function<void(Actor top, const Prefab&)> listener);

/// Calls the listener when `LoadScene` or `LoadGame` has replaced the world's contents, before the
/// next frame.
TROUPE_API Connection after_load(World& world, std::function<void()> listener);

/// How many times a scene or a save has replaced the world's contents. It has risen before the old
/// actors stop.
[[nodiscard]] TROUPE_API std::uint64_t load_count(World& world);
/// The value in a JSON file of the game's, which may be written as a scene may. Throws an `Error`
/// with the file, the line and the column.
[[nodiscard]] TROUPE_API Value read_json(const std::string& file);

/// The full path of the last scene to be loaded.
[[nodiscard]] TROUPE_API std::string scene_file(World& world);
/// The full paths of the JSON prefab files, included files and scripts that have been loaded, by
/// their paths from the scene.
[[nodiscard]] TROUPE_API std::map<std::string, std::string> source_files(World& world);

/// A file's name from the last scene's folder or from "user://", which does not depend on where the
/// game is. The second function gives the full path again. Both leave an empty name alone.
[[nodiscard]] TROUPE_API std::string name_from_scene(World& world, const std::string& file);
[[nodiscard]] TROUPE_API std::string file_from_scene(World& world, const std::string& name);

/// The full path of the game's first scene, whose folder is the game's folder.
[[nodiscard]] TROUPE_API std::string first_scene_file(World& world);
/// Whether a full path leads to a file that is part of the game: one in the game's folder, or one
/// that a loaded file names. A file under "user://" is not.
[[nodiscard]] TROUPE_API bool is_game_file(World& world, const std::string& file);

/// A name for a prefab that is the same in every copy of the game: its name under "prefabs", or its
/// file's path from the scene.
[[nodiscard]] TROUPE_API std::string prefab_key(World& world, const Prefab& prefab);
/// The inverse of `prefab_key`. It reads no file, and returns an empty prefab if no loaded prefab
/// has the key.
[[nodiscard]] TROUPE_API Prefab loaded_prefab(World& world, std::string_view key);
/// Every prefab that has been loaded, from a file or from a scene's "prefabs".
[[nodiscard]] TROUPE_API std::vector<Prefab> loaded_prefabs(World& world);
/// Whether the top actor of an instance would have that behaviour.
[[nodiscard]] TROUPE_API bool prefab_has(const Prefab& prefab,
                                         const meta::BehaviourDescription& type);

/// The fields of each message of that type which an input file or a recording is about to deliver
/// in this step.
[[nodiscard]] TROUPE_API std::vector<Value> scheduled_inputs(World& world,
                                                             const meta::MessageDescription& type);

/// Returns the reason why a scene or an input file may not write to that full path, or nothing if
/// it may. Call this before writing a file that an `authored` message names. Use `user_file` to
/// expand "user://".
[[nodiscard]] TROUPE_API std::optional<std::string> objection_to_writing(World& world,
                                                                         const std::string& file);

}  // namespace troupe::ext
