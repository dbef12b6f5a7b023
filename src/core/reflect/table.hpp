#pragma once

#include "core/catalog.hpp"

namespace troupe::core {

/// Builds the routing table of an actor with these behaviours. A table's chains point into its own
/// list of handlers, so the table may be moved but not copied.
Table make_table(std::span<const Type* const> types);

}  // namespace troupe::core
