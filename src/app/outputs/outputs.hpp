#pragma once

// Writes a run's output files, and stops them from overwriting files that they should not.

#include "command/command_line.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/files.hpp>

#include <functional>
#include <iosfwd>

namespace troupe::app {

/// Returns an error message if an output would overwrite an input or another output, under any
/// name. Without `--force`, an output may also replace only an earlier output of the same kind.
[[nodiscard]] std::optional<std::string> find_output_conflict(const RunOptions& options);
/// Returns an error message if an output would overwrite any file that the run might read. Call
/// this once the scene is loaded.
[[nodiscard]] std::optional<std::string> find_source_conflict(const RunOptions& options,
                                                              World& world);

/// Throws `Error` if `file` names a folder, or if its parent folder does not exist.
void check_output_path(const std::string& file);
/// Throws `Error` for an output that plainly cannot be written, so that no long run is wasted.
void check_outputs(const RunOptions& options);

/// Writes to a file, or to standard output for "-". Throws `Error` if the write is incomplete,
/// unless the cause is a closed pipe, which ends the run.
void write_output(const std::string& file, const std::function<void(std::ostream&)>& write,
                  ext::Writing how = ext::Writing::by_replacing);

}  // namespace troupe::app
