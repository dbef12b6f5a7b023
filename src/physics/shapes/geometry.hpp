#pragma once

// Ray casts and shape casts against colliders. They only read, so any number of threads may run
// them.

#include "dynamics/dynamics.hpp"

namespace troupe::physics {

/// An axis-aligned box that moves along a line.
struct Path {
    btVector3 from{0, 0, 0};
    /// Of unit length.
    btVector3 direction{0, -1, 0};
    float length = 0;
    btVector3 half{0, 0, 0};
};

/// A convex shape, positioned by its centre, and the path along which it is swept.
struct SweptShape {
    /// `solid` has one convex part.
    SweptShape(const Solid& solid, const Stance& start, const btVector3& direction = {0, -1, 0},
               float length = 0);

    Convex shape;
    Path path;
};

/// A point on a collider's surface.
struct SurfaceHit {
    const Collider* collider = nullptr;
    float distance = 0;
    btVector3 point{0, 0, 0};
    btVector3 normal{0, 1, 0};
};

/// The colliders of living actors whose bounds are near the path, sorted by id. The roles before
/// `first` are left out.
std::vector<const Collider*> colliders_along(const Dynamics& dynamics, const Path& path,
                                             Role first = Role::fixed);

/// A ray does not hit a convex piece that it starts inside.
std::optional<SurfaceHit> enter(const Path& ray, const Collider& collider);

/// Appends a hit where the shape comes within `skin` of each of the collider's convex pieces.
/// Pieces that it would only graze, by a tenth of `skin`, are skipped.
void sweep_against(const SweptShape& mover, float skin, const Collider& collider,
                   std::vector<SurfaceHit>& surface_hits);

/// The nearest point, if it is within `reach`. An overlap has a negative distance.
std::optional<SurfaceHit> nearest(const SweptShape& mover, float reach, const Collider& collider);

}  // namespace troupe::physics
