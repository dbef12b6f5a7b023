#pragma once

// The files that a run's options ask for, and the rule that keeps them from destroying others.

#include "command/command_line.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/files.hpp>

#include <functional>
#include <iosfwd>

namespace troupe::app {

/// Says what is wrong if an output would overwrite an input or another output, under any name, or
/// without `--force` a file that is not an earlier output of its kind.
[[nodiscard]] std::optional<std::string> objection_to_outputs(const RunOptions& options);
/// The same, once the scene is loaded, for every file that the run can come to read.
[[nodiscard]] std::optional<std::string> clash_with_sources(const RunOptions& options,
                                                            World& world);

/// Throws `Error` if the name is that of a folder, or lies in one that does not exist.
void check_place(const std::string& file);
/// Throws `Error` for an output that plainly cannot be written, so that no long run is wasted.
void check_outputs(const RunOptions& options);

/// Writes to a file, or to standard output for "-". Throws `Error` unless all of it was written,
/// or the run is ending because a pipe was closed.
void write_output(const std::string& file, const std::function<void(std::ostream&)>& write,
                  ext::Writing how = ext::Writing::by_replacing);

}  // namespace troupe::app
