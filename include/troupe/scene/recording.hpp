#pragma once

// A recording is an input file that holds every input of a run, and hashes to check a replay by.
// `play_inputs` replays one, in a world that has loaded the same scene or save with
// `recorded_seed`.

#include <troupe/core/world.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace troupe {

/// Records to a file, or to standard output for "-", flushing after each step. Call it between
/// steps, just after loading or saving the file that a replay is to start from. Throws `Error` if
/// the file cannot be written. A write that fails later is logged, and ends the recording.
TROUPE_API void start_recording(World& world, const std::string& file);

/// Adds the hash of the last step, so that a replay runs that far, and closes the file. Call it
/// between steps.
TROUPE_API void stop_recording(World& world);

/// The `WorldOptions::seed` of the recorded run. Empty if the run had no seed, or if the file is
/// not a recording.
[[nodiscard]] TROUPE_API std::optional<std::uint64_t> recorded_seed(const std::string& file);

}  // namespace troupe
