#pragma once

#include <troupe/core/world.hpp>

#include <iosfwd>

namespace troupe {

/// From now on, writes a line of JSON for each delivery, with its cause and outcome. Call it
/// between steps. The stream must last until the world ends, or until a call with null.
void trace_to(World& world, std::ostream* out);

}  // namespace troupe
