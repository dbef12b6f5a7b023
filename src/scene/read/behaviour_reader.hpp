#pragma once

#include "read/document.hpp"

namespace troupe::scene {

/// Merges a "behaviours" list into a blueprint, whose assignments before `first` are inherited.
void read_behaviours(Document& document, Json list, Blueprint& actor, std::size_t first);

}  // namespace troupe::scene
