#pragma once

#include "scene/file_graph.hpp"
#include "text/subsets.hpp"

namespace troupe::app {

/// The parts of fonts that the texts in a game's JSON files and scripts need.
[[nodiscard]] text::Subsets fonts_needed_by(const scene::FileGraph& graph);

}  // namespace troupe::app
