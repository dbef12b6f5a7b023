#pragma once

#include <troupe/core/world.hpp>

#include <iosfwd>

namespace troupe {

/// From now on, writes a line of JSON for each delivery, with its cause and outcome. The stream
/// must last until the world ends, or the trace is stopped. Call both between steps.
TROUPE_API void start_trace(World& world, std::ostream& out);
TROUPE_API void stop_trace(World& world);

}  // namespace troupe
