#pragma once

#include "visuals/bounds.hpp"

namespace troupe::visuals {

/// Widens `bounds` to the labels and gauges in the world. With no font, a label's width is a guess.
[[nodiscard]] Bounds with_signs(Bounds bounds, const DrawList& list);

}  // namespace troupe::visuals
