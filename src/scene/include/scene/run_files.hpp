#pragma once

// What the command needs to know about the files of a running world.

#include <troupe/core/world.hpp>

#include <set>
#include <string>

namespace troupe::scene {

/// Decided by the file's first bytes, so a truncated save also counts.
TROUPE_API bool is_save(const std::string& file);

/// `file` is where the save will be written, since it names other files relative to there.
TROUPE_API std::string save_text(World& world, const std::string& file);

/// The full paths of the files that the world's scenes and prefabs have named.
TROUPE_API std::set<std::string> named_files(World& world);

/// Whether the full path is under "user://".
TROUPE_API bool is_users_file(World& world, const std::string& file);

/// If the game asks for its runs to be recorded, a name under "user://" that no other run has.
/// Otherwise empty.
TROUPE_API std::string recording_name(World& world);

/// Makes regions block until their files are read, so that a run that is not paced by real time is
/// repeatable.
TROUPE_API void wait_for_files(World& world, bool waits);

/// Call when the run ends, so that a replay can report how it went.
TROUPE_API void conclude_replay(World& world);

}  // namespace troupe::scene
