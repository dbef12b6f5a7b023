#include "shapes/faces.hpp"

#include <numbers>

namespace troupe::physics {
namespace {

using FaceVisitor = ext::StaticShapes::FaceVisitor;

void each_face_of_box(const Convex& box, const FaceVisitor& visit) {
    for (int axis = 0; axis < 3; ++axis) {
        const Vec along = box.pose.axes[(axis + 1) % 3] * box.half[(axis + 1) % 3];
        const Vec over = box.pose.axes[(axis + 2) % 3] * box.half[(axis + 2) % 3];
        for (const double side : {-1.0, 1.0}) {
            const Vec normal = box.pose.axes[axis] * side;
            const Vec middle = box.pose.position + (normal * box.half[axis]);
            visit(std::array{middle - along - over, middle + along - over, middle + along + over,
                             middle - along + over},
                  normal);
        }
    }
}

void each_face_of_hull(const Hull& hull, const Pose& pose, const FaceVisitor& visit) {
    std::vector<Vec> corners;
    for (const Hull::Facet& facet : hull.facets) {
        corners.clear();
        for (const Vec& corner : facet.corners) {
            corners.push_back(pose * corner);
        }
        visit(corners, pose.axes * facet.normal);
    }
}

/// The hull of the shape's farthest points in evenly spread directions, in the shape's own space.
Hull hull_of_round(Convex shape) {
    constexpr int sides = 24;
    constexpr int rings = 12;
    shape.pose = {};
    std::vector<Vec> points;
    for (int ring = 0; ring < rings; ++ring) {
        const double down = std::numbers::pi * (ring + 0.5) / rings;
        for (int side = 0; side < sides; ++side) {
            const double round = 2 * std::numbers::pi * side / sides;
            const Vec direction{std::sin(down) * std::cos(round), std::cos(down),
                                std::sin(down) * std::sin(round)};
            points.push_back(shape.support(direction) + (direction * shape.radius));
        }
    }
    return Hull{points};
}

}  // namespace

void each_face_of(const Collider& collider, const FaceVisitor& visit) {
    collider.solid->each_convex(collider.solid->bounds(), [&](Convex part) {
        part.pose = collider.pose() * part.pose;
        if (part.kind == Convex::Kind::box) {
            each_face_of_box(part, visit);
        } else if (part.kind == Convex::Kind::hull) {
            each_face_of_hull(*part.hull, part.pose, visit);
        } else if (part.kind == Convex::Kind::triangle) {
            const auto& [a, b, c] = part.triangle->corners;
            const Vec normal = part.pose.axes * part.triangle->normal;
            visit(std::array{part.pose * a, part.pose * b, part.pose * c},
                  normal.y < 0 ? -normal : normal);
        } else {
            const Hull hull = hull_of_round(part);
            each_face_of_hull(hull, part.pose * Pose{hull.centroid}, visit);
        }
    });
}

}  // namespace troupe::physics
