#pragma once

// All the points at which two convex shapes touch, found at once: the face that each turns to the
// other is taken, and the smaller is cut down to what lies over the larger.

#include "collision/separation.hpp"

namespace troupe::physics {

struct ManifoldPoint {
    /// On the surface of `a`.
    Vec position{0};
    /// Along the normal.
    double gap = 0;
};

/// It keeps its lists from one use to the next, so that it seldom allocates.
class Manifold {
public:
    /// There is at least one. They last until the next call.
    std::span<const ManifoldPoint> find(const Convex& a, const Convex& b, const Separation& apart);

private:
    void clip(Face& subject, const Face& window, const Vec& normal);
    void cut(std::vector<Vec>& corners, const Vec& point, const Vec& outward);
    void add_over_polygon(bool window_is_b, const Vec& normal);
    void add_along_edges(const Vec& normal, double tolerance);

    Face of_a_;
    Face of_b_;
    std::vector<Vec> scratch_;
    std::vector<ManifoldPoint> points_;
};

}  // namespace troupe::physics
