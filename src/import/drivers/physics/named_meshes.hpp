#pragma once

#include "drivers/physics/shape_builder.hpp"

namespace troupe::import {

/// Gives a static `Shape` to each node whose name asks for one, as "wall-col" and "UCX_wall" do.
void add_named_meshes(ShapeBuilder& builder);

}  // namespace troupe::import
