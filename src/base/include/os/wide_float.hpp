#pragma once

#include <limits>

namespace troupe::os {

/// Holds every `double` and every 64-bit integer exactly. Not every compiler's `long double` does.
using WideFloat = long double;
static_assert(std::numeric_limits<WideFloat>::digits >= 64);

}  // namespace troupe::os
