#pragma once

#include <troupe/core/world.hpp>

#include <iosfwd>

namespace troupe {

/// Writes the world as JSON, between steps: its step and hash, and its actors, parents first.
TROUPE_API void write_dump(World& world, std::ostream& out);

}  // namespace troupe
