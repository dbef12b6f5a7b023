#pragma once

#include "command/command_line.hpp"

#include <troupe/core/world.hpp>

namespace troupe::app {

/// Hosts or joins, if the options say so. It knows `@net` by name only. Throws `Error`.
void share(World& world, const RunOptions& options);

}  // namespace troupe::app
