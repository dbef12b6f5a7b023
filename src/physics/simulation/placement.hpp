#pragma once

// Converts between an actor's local pose, which has scales and parents, and its collider's rigid
// frame.

#include "shapes/collider.hpp"

namespace troupe::physics {

struct Placement {
    Stance frame{};
    /// From the actor's space to the frame. It is built from local poses alone, so it stays
    /// bit-identical however the actor is moved.
    glm::mat3 stretch{1};
    /// A dynamic body has been placed here by a write to its own position or rotation.
    bool placed = false;
};

/// Reads the placement of the collider's actor from the hierarchy. A dynamic body owns its frame:
/// unless it was placed, it stays where it was, and its actor is moved back if a parent has carried
/// it off.
[[nodiscard]] Placement find_placement(const Collider& collider);

/// Writes a dynamic body's frame to the hierarchy.
void move_actor(const Collider& collider);

}  // namespace troupe::physics
