#pragma once

// The distance between two convex cores, by the method of Gilbert, Johnson and Keerthi (GJK).
// Bullet's version uses single precision, and fails when one shape is far larger than the other.

#include "collision/convex.hpp"

namespace troupe::physics {

struct Closest {
    /// Of unit length, from `b` toward `a`.
    Vec normal{0, 1, 0};
    /// On the core of `b`.
    Vec point{0};
};

/// The closest points, with `a` moved by `shift`. Returns nothing if the cores overlap. `guess` is
/// an estimate of the normal.
[[nodiscard]] std::optional<Closest> closest(const Convex& a, const Vec& shift, const Convex& b,
                                             const Vec& guess);

}  // namespace troupe::physics
