#pragma once

#include "command/command_line.hpp"

#include <troupe/core/world.hpp>

namespace troupe::app {

/// Hosts or joins a shared world if the options ask for that. Finds `@net` at run time, without
/// linking its module. Throws `Error`.
void share(World& world, const RunOptions& options);

}  // namespace troupe::app
