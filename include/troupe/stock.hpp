#pragma once

#include <troupe/core/registry.hpp>

namespace troupe {

/// A registry with every stock behaviour and subsystem that needs no display.
[[nodiscard]] TROUPE_API Registry stock_registry();

}  // namespace troupe
