#pragma once

#include "core/catalog.hpp"

namespace troupe::core {

/// Works out the routing table of an actor with these behaviours. Its itineraries point into its
/// own stops, so it may be moved but not copied.
Table make_table(std::span<const Type* const> types);

}  // namespace troupe::core
