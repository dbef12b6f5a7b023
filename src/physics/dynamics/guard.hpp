#pragma once

// The last defence against tunnelling. Contacts are found for the predicted motion, but the solver
// may give a body a very different one, as when it is struck or bounces into a spin. So the solved
// motion is swept too, and is cut short before any part goes deep into a collider that is not
// simulated. The next step's contacts take over from there.

#include "shapes/collider.hpp"

namespace troupe::physics {

/// Whether the body's motion is so small that it cannot go deep into anything that is still.
[[nodiscard]] bool is_slow(const Collider& body);

/// Changes the body's motion so that it goes deep into none of the obstacles, which must not be
/// simulated.
void guard_motion(Collider& body, std::span<Collider* const> obstacles);

/// The share of a motion that the guard would let the body make, among obstacles that stand still.
/// It leaves the colliders as they were.
[[nodiscard]] double share_before_impact(Collider& body, const Motion& motion,
                                         std::span<Collider* const> obstacles);

}  // namespace troupe::physics
