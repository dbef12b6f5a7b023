#pragma once

#include "collision/pose.hpp"

#include <span>
#include <vector>

namespace troupe::physics {

/// The smallest convex shape round some points, moved so that its centroid is the origin.
struct Hull {
    struct Facet {
        Vec normal{0};
        /// Of its plane from the origin.
        double distance = 0;
        /// In order round it.
        std::vector<Vec> corners{};
    };

    /// There must be a point. Points that lie in one line have no facets.
    explicit Hull(std::span<const Vec> points);

    std::vector<Vec> corners;
    std::vector<Facet> facets;
    /// Where the origin is among the points that it was made from.
    Vec centroid{0};
    /// From the origin to the nearest facet, and to the farthest corner.
    double inner_radius = 0;
    double outer_radius = 0;
};

}  // namespace troupe::physics
