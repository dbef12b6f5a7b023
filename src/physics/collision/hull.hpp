#pragma once

#include "collision/pose.hpp"

#include <span>
#include <vector>

namespace troupe::physics {

/// The convex hull of a set of points, translated so that its centroid is the origin.
struct Hull {
    struct Facet {
        Vec normal{0};
        /// The distance of the facet's plane from the origin.
        double distance = 0;
        /// In order round the facet.
        std::vector<Vec> corners{};
    };

    /// `points` must not be empty. Collinear points give a hull with no facets.
    explicit Hull(std::span<const Vec> points);

    std::vector<Vec> corners;
    std::vector<Facet> facets;
    /// The hull's origin, in the space of the input points.
    Vec centroid{0};
    /// The distances from the origin to the nearest facet and to the farthest corner.
    double inner_radius = 0;
    double outer_radius = 0;
};

}  // namespace troupe::physics
