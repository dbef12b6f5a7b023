#pragma once

#include "collision/hull.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace troupe::physics {

/// One triangle of a mesh, relative to its own centroid.
struct Triangle {
    std::array<Vec, 3> corners{};
    Vec normal{0, 1, 0};
    /// For the edge that starts at each corner, the far corner of the adjacent triangle.
    std::array<std::optional<Vec>, 3> far_corners{};
};

/// The feature of a shape that faces a given direction: a polygon, an edge or a point.
struct Face {
    std::vector<Vec> corners;
    /// Set only for a polygon.
    Vec normal{0};
    /// Not 0 if the polygon approximates a disc.
    double radius = 0;
};

/// A convex shape at a pose: a core centred on the origin, inflated by `radius`.
struct Convex {
    enum class Kind : std::uint8_t {
        segment,  ///< Along Y. With a radius it is a capsule, or a sphere.
        box,
        cylinder,  ///< Along Y.
        ellipsoid,
        hull,
        triangle,
    };

    Kind kind = Kind::segment;
    /// Half the extents of the core, for the first four kinds.
    Vec half{0};
    double radius = 0;
    const Hull* hull = nullptr;
    const Triangle* triangle = nullptr;
    Pose pose{};

    /// The point of the core that is farthest along `direction`.
    [[nodiscard]] Vec support(const Vec& direction) const;
    /// Finds the core's face whose normal is closest to `direction`.
    void find_face(const Vec& direction, Face& face) const;
    [[nodiscard]] Bounds bounds() const;
    /// The radius of the largest sphere about the origin that fits inside the shape.
    [[nodiscard]] double inner_radius() const;
    /// The greatest distance from the origin to a point of the core.
    [[nodiscard]] double core_radius() const;

    /// False if this is a triangle, and a contact with this normal would be on an internal edge of
    /// its mesh.
    [[nodiscard]] bool is_exposed(const Vec& normal) const;
};

}  // namespace troupe::physics
