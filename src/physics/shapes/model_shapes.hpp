#pragma once

// What `Physics` does for a `Model`. `ModelPhysics` explains these.

#include <troupe/behaviours/model.hpp>

namespace troupe::physics {

void give_shapes(World& world, Actor model, const AssetPath& file, std::span<const Actor> nodes,
                 ModelShapes collide, std::vector<Actor>& shaped);
void turn_velocities(World& world, Actor model, std::span<const Actor> nodes);

}  // namespace troupe::physics
