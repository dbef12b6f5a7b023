#include "collision/convex.hpp"

#include <numbers>

namespace troupe::physics {
namespace {

using Kind = Convex::Kind;

/// The number of corners of the polygon that approximates a cylinder's cap.
constexpr int rim_corners = 12;
/// The sine of the smallest angle that counts as a tilt or a fold. Anything less is rounding error.
constexpr double slight = 1e-3;

Vec farthest(std::span<const Vec> points, const Vec& direction) {
    const Vec* best = points.data();
    double most = -infinity;
    for (const Vec& point : points) {
        if (const double along = glm::dot(point, direction); along > most) {
            most = along;
            best = &point;
        }
    }
    return *best;
}

Vec local_support(const Convex& shape, const Vec& direction) {
    const Vec& half = shape.half;
    switch (shape.kind) {
    case Kind::segment:
    case Kind::box:
        return {std::copysign(half.x, direction.x), std::copysign(half.y, direction.y),
                std::copysign(half.z, direction.z)};
    case Kind::cylinder:
        return (unit_or({direction.x, 0, direction.z}, {1, 0, 0}) * half.x) +
               Vec{0, std::copysign(half.y, direction.y), 0};
    case Kind::ellipsoid:
        return half * unit_or(half * direction, {1, 0, 0});
    case Kind::hull:
        return farthest(shape.hull->corners, direction);
    case Kind::triangle:
        break;
    }
    return farthest(shape.triangle->corners, direction);
}

void find_box_face(const Vec& half, const Vec& direction, Face& face) {
    const int axis =
        std::ranges::max({0, 1, 2}, {}, [&](int of) { return std::abs(direction[of]); });
    face.normal[axis] = std::copysign(1.0, direction[axis]);
    Vec corner = half;
    corner[axis] *= face.normal[axis];
    for (int count = 0; count < 4; ++count) {
        face.corners.push_back(corner);
        corner[(axis + 1 + (count % 2)) % 3] *= -1;
    }
}

void find_cylinder_face(const Vec& half, const Vec& direction, Face& face) {
    const Vec outward{direction.x, 0, direction.z};
    // A tilted cap gets a corner at its lowest point. A level cap keeps its corners fixed.
    Vec arm = (glm::length(outward) > slight ? glm::normalize(outward) : Vec{1, 0, 0}) * half.x;
    const Vec end{0, std::copysign(half.y, direction.y), 0};
    if (std::abs(direction.y) < glm::length(outward)) {
        face.corners = {arm + end, arm - end};
        return;
    }
    face.normal = end / half.y;
    face.radius = half.x;
    const double sine = std::sin(2 * std::numbers::pi / rim_corners);
    const double cosine = std::cos(2 * std::numbers::pi / rim_corners);
    for (int count = 0; count < rim_corners; ++count) {
        face.corners.push_back(arm + end);
        arm = {(arm.x * cosine) - (arm.z * sine), 0, (arm.x * sine) + (arm.z * cosine)};
    }
}

void find_hull_face(const Hull& hull, const Vec& direction, Face& face) {
    const auto facet = std::ranges::max_element(
        hull.facets, {}, [&](const Hull::Facet& of) { return glm::dot(of.normal, direction); });
    if (facet == hull.facets.end()) {
        face.corners = {hull.corners.front(), hull.corners.back()};
    } else {
        face.corners = facet->corners;
        face.normal = facet->normal;
    }
}

}  // namespace

Vec Convex::support(const Vec& direction) const {
    return pose * local_support(*this, direction * pose.axes);
}

void Convex::find_face(const Vec& direction, Face& face) const {
    const Vec local = direction * pose.axes;
    face.corners.clear();
    face.normal = Vec{0};
    face.radius = 0;
    if (kind == Kind::box) {
        find_box_face(half, local, face);
    } else if (kind == Kind::cylinder) {
        find_cylinder_face(half, local, face);
    } else if (kind == Kind::hull) {
        find_hull_face(*hull, local, face);
    } else if (kind == Kind::triangle) {
        face.corners.assign(triangle->corners.begin(), triangle->corners.end());
        face.normal = triangle->normal;
    } else if (kind == Kind::segment && half.y > 0) {
        face.corners = {half, -half};
    } else {
        face.corners = {local_support(*this, local)};
    }
    face.normal = pose.axes * face.normal;
    for (Vec& corner : face.corners) {
        corner = pose * corner;
    }
}

Bounds Convex::bounds() const {
    Bounds found;
    for (int axis = 0; axis < 3; ++axis) {
        Vec direction{0};
        direction[axis] = 1;
        found.high[axis] = support(direction)[axis] + radius;
        found.low[axis] = support(-direction)[axis] - radius;
    }
    return found;
}

double Convex::inner_radius() const {
    return radius + (kind == Kind::hull ? hull->inner_radius : std::min({half.x, half.y, half.z}));
}

double Convex::core_radius() const {
    if (kind == Kind::hull) {
        return hull->outer_radius;
    }
    return glm::length(kind == Kind::triangle ? std::ranges::max(triangle->corners, {}, squared)
                                              : half);
}

// An edge makes a contact only where the surface is convex, and only in the directions between its
// two triangles' normals. Otherwise a body that slides over a seam would hit the next triangle's
// side.
bool Convex::is_exposed(const Vec& normal) const {
    if (kind != Kind::triangle) {
        return true;
    }
    const Vec direction = normal * pose.axes;
    const Vec front = triangle->normal * std::copysign(1.0, glm::dot(direction, triangle->normal));
    if (squared(direction - front) <= 4 * slight * slight) {
        return true;
    }
    const Vec tip = farthest(triangle->corners, direction);
    bool folds = false;
    for (std::size_t edge = 0; edge < 3; ++edge) {
        const Vec from = triangle->corners.at(edge);
        const Vec to = triangle->corners.at((edge + 1) % 3);
        const std::optional<Vec>& far_corner = triangle->far_corners.at(edge);
        if (from != tip && to != tip) {
            continue;
        }
        if (!far_corner) {
            folds = true;
            continue;
        }
        if (glm::dot(*far_corner - tip, direction) > slight * glm::distance(*far_corner, tip)) {
            return false;
        }
        // A normal in the triangle's own plane has no side, so a fold either way counts.
        const double rise = glm::dot(glm::normalize(*far_corner - tip), front);
        folds =
            folds || (glm::dot(direction, front) < slight ? std::abs(rise) : -rise) > slight / 10;
    }
    return folds;
}

}  // namespace troupe::physics
