#pragma once

#include "command_line.hpp"

#include <functional>
#include <iosfwd>
#include <set>

namespace troupe::app {

/// Says what is wrong if an output would overwrite an input or another output, under any name.
/// `named` has the files that the scene names, once it is loaded.
[[nodiscard]] std::optional<std::string> clash_of_files(const RunOptions& options,
                                                        const std::set<std::string>& named = {});

/// Throws `Error` for an output that plainly cannot be written, so that no long run is wasted.
void check_output(const std::string& file);

/// Writes to a file, or to standard output for "-". Throws `Error` unless all of it was written,
/// or the run is ending because a pipe was closed.
void write_output(const std::string& file, const std::function<void(std::ostream&)>& write);

}  // namespace troupe::app
