#pragma once

#include "visuals/bounds.hpp"

namespace troupe::visuals {

/// Widens `bounds` to include the labels and gauges in the world. No font is available here, so a
/// label's width is an estimate.
[[nodiscard]] Bounds with_signs(Bounds bounds, const DrawList& list);

}  // namespace troupe::visuals
