#pragma once

// Finds the axis along which two convex shapes are farthest apart, or overlap least.
//
// Face normals are tried first, since they are exact. The best axis is then refined: `a` is moved
// out along it until the shapes are slightly apart, and the line between their closest points is
// the next axis. Each round can only widen the gap. For a deep overlap, Bullet's expanding polytope
// algorithm (EPA) gives a second axis to start from.

#include "collision/convex.hpp"

namespace troupe::physics {

struct Separation {
    /// Of unit length, from `b` toward `a`.
    Vec normal{0, 1, 0};
    /// Negative for an overlap.
    double gap = -infinity;
    /// On the surface of `b`.
    Vec point{0};
};

[[nodiscard]] double gap_along(const Convex& a, const Convex& b, const Vec& normal);

/// As soon as an axis has a gap of more than `enough`, returns that axis with `point` unset.
[[nodiscard]] Separation separation(const Convex& a, const Convex& b, double enough = infinity);

}  // namespace troupe::physics
