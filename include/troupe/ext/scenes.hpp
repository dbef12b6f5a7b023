#pragma once

// What a module can ask about the scenes, prefabs and input files of a world.

#include <troupe/ext/hooks.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// Sees each instance of a prefab that is spawned, before it starts. Lanes may call the listener in
/// parallel, and an exception from it refuses the spawn.
Connection on_instance(World& world, std::function<void(Actor top, const Prefab&)> listener);

/// How many scenes and saves have taken the place of the world's first.
[[nodiscard]] std::uint64_t load_count(World& world);
/// The full path of the last scene to be loaded.
[[nodiscard]] std::string scene_file(World& world);
/// The full paths of the JSON prefab files that have been loaded, by their `prefab_key`.
[[nodiscard]] std::map<std::string, std::string> prefab_files(World& world);

/// A name for a prefab that is the same in every copy of the game: its name under "prefabs", or its
/// file's path from the scene.
[[nodiscard]] std::string prefab_key(World& world, const Prefab& prefab);
/// The way back. It reads no file, and gives an empty prefab if none that is loaded has the key.
[[nodiscard]] Prefab loaded_prefab(World& world, std::string_view key);
/// Whether the top actor of an instance would have that behaviour.
[[nodiscard]] bool prefab_has(const Prefab& prefab, const meta::BehaviourDescription& type);

/// The fields of each message of that type which an input file or a recording is about to deliver
/// in this step.
[[nodiscard]] std::vector<Value> scheduled_inputs(World& world,
                                                  const meta::MessageDescription& type);

/// Says why a scene or an input file may not write the file with that full path, if it may not. Ask
/// before writing a file that an `authored` message names. `user_file` expands "user://".
[[nodiscard]] std::optional<std::string> objection_to_writing(World& world,
                                                              const std::string& file);

}  // namespace troupe::ext
