#pragma once

#include "read/document.hpp"

namespace troupe::scene {

/// Adds the bindings in a list to an actor, and the owners of the well-known properties they write.
void read_bindings(Document& document, Json list, Blueprint& actor);

}  // namespace troupe::scene
