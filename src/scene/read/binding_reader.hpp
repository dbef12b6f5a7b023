#pragma once

#include "read/document.hpp"

namespace troupe::scene {

/// Adds a list of bindings to an actor, with the behaviours that own the well-known properties that
/// the bindings write.
void read_bindings(Document& document, Json list, Blueprint& actor);

}  // namespace troupe::scene
