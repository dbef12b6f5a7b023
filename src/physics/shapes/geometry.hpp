#pragma once

// Where rays and convex shapes meet colliders. These only read, so any number of threads may run
// them.

#include "dynamics/dynamics.hpp"

namespace troupe::physics {

/// A box on the world's axes that moves along a line.
struct Path {
    btVector3 from{0, 0, 0};
    /// Of unit length.
    btVector3 way{0, -1, 0};
    float length = 0;
    btVector3 half{0, 0, 0};
};

/// A convex shape about its middle, and how it moves.
struct Mover {
    /// `solid` has one convex part.
    Mover(const Solid& solid, const Stance& start, const btVector3& way = {0, -1, 0},
          float length = 0);

    Convex shape;
    Path path;
};

/// A point on a collider's surface.
struct Meeting {
    const Collider* collider = nullptr;
    float distance = 0;
    btVector3 point{0, 0, 0};
    btVector3 normal{0, 1, 0};
};

/// The living actors' colliders whose bounds are near the path, by id.
std::vector<const Collider*> colliders_along(const Dynamics& dynamics, const Path& path);

/// A ray does not enter a convex piece that it starts in.
std::optional<Meeting> enter(const Path& ray, const Collider& collider);

/// Adds where the mover comes within `skin` of each of the collider's convex pieces, leaving out
/// those that it would only graze, by a tenth of `skin`.
void run_into(const Mover& mover, float skin, const Collider& collider,
              std::vector<Meeting>& meetings);

/// The nearest point, if it is within `reach`. An overlap has a negative distance.
std::optional<Meeting> nearest(const Mover& mover, float reach, const Collider& collider);

/// Whether `actor` is `top`, or is below it.
bool is_within(Actor actor, Actor top);

}  // namespace troupe::physics
