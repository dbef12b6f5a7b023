#pragma once

#include "scene/document.hpp"

namespace troupe::detail {

/// Adds the sound wires of a "wires" list to a blueprint.
void read_wires(Document& document, Json list, Blueprint& actor);

}  // namespace troupe::detail
