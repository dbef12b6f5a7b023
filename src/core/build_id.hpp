#pragma once

#include "core/catalog.hpp"

#include <string>

namespace troupe::detail {

/// Names the code that decides how a world runs: the core, and each program or library that one
/// of the catalog's types comes from. It is made from the ids that the linker gives them.
std::string build_id(const Catalog& catalog);

}  // namespace troupe::detail
