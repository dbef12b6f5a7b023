#pragma once

// The last word on tunnelling. Contacts are found for the motion that was expected, and the solver
// may give a body quite another, as when it is struck or bounces into a spin. So the motion that it
// has been given is swept too, and is cut short before any part goes deep into something that does
// not yield. The next step's contacts go on from there.

#include "shapes/collider.hpp"

namespace troupe::physics {

/// Whether the body's motion is so small that it cannot go deep into anything that is still.
[[nodiscard]] bool is_slow(const Collider& body);

/// Changes the body's motion so that it goes deep into none of these, which do not yield.
void guard_motion(Collider& body, std::span<Collider* const> obstacles);

}  // namespace troupe::physics
