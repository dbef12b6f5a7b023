#pragma once

// Finds all the contact points of two convex shapes at once. It takes the face that each shape
// turns to the other, and clips the smaller face against the larger.

#include "collision/separation.hpp"

namespace troupe::physics {

struct ManifoldPoint {
    /// On the surface of `a`.
    Vec position{0};
    /// Along the normal.
    double gap = 0;
};

/// Reuses its buffers between calls, so that it seldom allocates.
class Manifold {
public:
    /// Returns at least one point. The points are valid until the next call.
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
