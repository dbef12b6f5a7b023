#pragma once

#include "collision/hull.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace troupe::physics {

/// One triangle of a mesh, about its own middle.
struct Triangle {
    std::array<Vec, 3> corners{};
    Vec normal{0, 1, 0};
    /// For the edge that starts at each corner, the far corner of the triangle beyond it.
    std::array<std::optional<Vec>, 3> wings{};
};

/// The flat or straight part of a shape that faces some way: a polygon, an edge or a point.
struct Face {
    std::vector<Vec> corners;
    /// A polygon's.
    Vec normal{0};
    /// Not 0 if the polygon stands for a disc.
    double radius = 0;
};

/// A convex shape at a pose: a core about the origin, and all that is within `radius` of it.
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

    /// The point of the core that is farthest that way.
    [[nodiscard]] Vec support(const Vec& way) const;
    /// The core's face that looks most nearly that way.
    void find_face(const Vec& way, Face& face) const;
    [[nodiscard]] Bounds bounds() const;
    /// The radius of the largest ball about its origin that it holds.
    [[nodiscard]] double inner_radius() const;
    /// The farthest that the core is from its origin.
    [[nodiscard]] double core_radius() const;

    /// False where a triangle would push that way by an edge that is inside its mesh's surface.
    [[nodiscard]] bool is_exposed(const Vec& normal) const;
};

}  // namespace troupe::physics
