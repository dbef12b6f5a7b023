#pragma once

#include "scene/document.hpp"

namespace troupe::detail {

/// Adds the sound wires of a "wires" list to a blueprint.
void read_wires(Document& document, Json list, Blueprint& actor);

/// Whether some value of one field could be copied to the other.
bool may_fit(const meta::Field& from, const meta::Field& to);

}  // namespace troupe::detail
