#pragma once

// The faces of colliders, for `ext::StaticShapes`.

#include "shapes/collider.hpp"

#include <troupe/ext/static_shapes.hpp>

namespace troupe::physics {

void each_face_of(const Collider& collider, const ext::StaticShapes::FaceVisitor& visit);

}  // namespace troupe::physics
