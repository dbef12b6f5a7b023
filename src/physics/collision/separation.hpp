#pragma once

// The axis along which two convex shapes are farthest apart, or overlap least.
//
// The normals of flat faces are tried first, since they are exact. The best is then improved: `a`
// is moved out along it until the two are a little apart, and the line between their nearest points
// is the next axis. Each round can only widen the gap. For a deep overlap, Bullet's expanding
// polytope offers another axis to start from.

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

/// Once the gap is known to be more than `enough`, it gives that axis, with no point.
[[nodiscard]] Separation separation(const Convex& a, const Convex& b, double enough = infinity);

}  // namespace troupe::physics
