#pragma once

#include "read/document.hpp"

namespace troupe::scene {

/// Adds the valid wires of a "wires" list to a blueprint.
void read_wires(Document& document, Json list, Blueprint& actor);

/// Reports a `Set` or a `Spawn` that leaves out a field, since their defaults are of no use.
void check_complete(Document& document, const meta::MessageDescription& type, Json send,
                    const std::optional<Json>& with);

/// Whether some value of one field could be copied to the other.
bool may_fit(const meta::Field& from, const meta::Field& to);

}  // namespace troupe::scene
