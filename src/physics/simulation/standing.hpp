#pragma once

// Between an actor's own pose, which has scales and parents, and its collider's rigid frame.

#include "shapes/collider.hpp"

namespace troupe::physics {

struct Standing {
    Stance frame{};
    /// From the actor's space to the frame. It is made of local poses alone, so it keeps its bits
    /// however the actor is carried about.
    glm::mat3 stretch{1};
    /// A dynamic body has been put there, by a write to its own position or rotation.
    bool placed = false;
};

/// Where the hierarchy has the collider's actor. A dynamic body owns its frame: unless it was
/// placed, it stays where it was, and its actor is put back there if a parent has carried it off.
[[nodiscard]] Standing find_standing(const Collider& collider);

/// Writes a dynamic body's frame to the hierarchy.
void move_actor(const Collider& collider);

}  // namespace troupe::physics
