#pragma once

#include "surface.hpp"

#include <troupe/ext/widget_layout.hpp>

namespace troupe::ui {

/// Describes the tree's nodes for the editor. `pose` is the world matrix of the tree's root.
void add_placed_widgets(World& world, const Surface& surface, const glm::mat4& pose,
                        std::vector<ext::PlacedWidget>& all);

}  // namespace troupe::ui
