#pragma once

#include "drivers/physics/shape_builder.hpp"

namespace troupe::import {

/// Adds the rigid bodies and constraints of a COLLADA file's physics scenes.
void add_collada_physics(ShapeBuilder& builder);

}  // namespace troupe::import
