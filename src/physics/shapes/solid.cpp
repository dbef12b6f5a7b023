#include "shapes/solid.hpp"

#include <troupe/ext/feeds.hpp>

#include "simulation/bullet.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

using Kind = Convex::Kind;

/// A NaN becomes the smallest extent.
glm::vec3 sanitised_extents(glm::vec3 extents) {
    for (int axis = 0; axis < 3; ++axis) {
        extents[axis] =
            extents[axis] > least_extent ? std::min(extents[axis], world_radius) : least_extent;
    }
    return extents;
}

glm::vec3 sanitised_point(glm::vec3 point) {
    return is_finite(point) ? glm::clamp(point, -world_radius, world_radius) : glm::vec3{0};
}

std::vector<glm::vec3> points_of(const MeshData& mesh, const glm::mat4& matrix) {
    std::vector<glm::vec3> points;
    points.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        points.push_back(sanitised_point(matrix * glm::vec4{vertex.position, 1}));
    }
    return points;
}

Convex primitive(ShapeKind kind, const Vec& half) {
    const double least = std::min({half.x, half.y, half.z});
    const double radius = std::max(half.x, half.z);
    if (kind == ShapeKind::capsule) {
        return {.half = {0, std::max(half.y - radius, 0.0), 0}, .radius = radius};
    }
    if (kind == ShapeKind::sphere) {
        return std::max(radius, half.y) < least * 1.001 ? Convex{.radius = least}
                                                        : Convex{Kind::ellipsoid, half};
    }
    return kind == ShapeKind::cylinder ? Convex{Kind::cylinder, {radius, half.y, radius}}
                                       : Convex{Kind::box, half};
}

Vec half_extents_of(Convex shape) {
    shape.pose = {};
    const Bounds bounds = shape.bounds();
    return (bounds.high - bounds.low) / 2.0;
}

/// The mean squared distance of the shape's volume from its centre, along each local axis. A hull
/// is treated as its bounding box.
Vec spread_of(const Convex& shape) {
    const Vec half = half_extents_of(shape);
    if (shape.kind == Kind::segment) {
        const double in_tube = shape.half.y / (shape.half.y + (shape.radius * 2 / 3));
        return half * half / glm::mix(Vec{5}, Vec{4, 3, 4}, in_tube);
    }
    if (shape.kind == Kind::cylinder) {
        return half * half / Vec{4, 3, 4};
    }
    return half * half / (shape.kind == Kind::ellipsoid ? 5.0 : 3.0);
}

double volume_of_bounds(const Convex& shape) {
    const Vec half = half_extents_of(shape);
    return half.x * half.y * half.z;
}

}  // namespace

Solid::Solid(std::span<const Piece> pieces, bool dynamic, std::optional<glm::vec3> center_of_mass) {
    for (const Piece& piece : pieces) {
        if (piece.settings->kind != ShapeKind::compound) {
            add(piece, dynamic);
        }
    }
    if (dynamic && !parts_.empty()) {
        balance();
        centre_ = center_of_mass ? Vec{sanitised_point(*center_of_mass)} : centre_;
    } else if (parts_.size() == 1) {
        centre_ = parts_.front().convex.pose.position;
    }
    for (Part& part : parts_) {
        Convex& convex = part.convex;
        convex.pose.position -= centre_;
        part.bounds = part.mesh ? part.mesh->bounds().at(convex.pose) : convex.bounds();
        bounds_.add(part.bounds);
        outer_radius_ = std::max(
            outer_radius_,
            part.mesh ? glm::length(glm::max(-part.bounds.low, part.bounds.high))
                      : glm::length(convex.pose.position) + convex.core_radius() + convex.radius);
        inner_radius_ = part.mesh ? inner_radius_ : std::min(inner_radius_, convex.inner_radius());
    }
}

Pose Solid::pose_at(const Stance& frame) const {
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(glm::dquat{frame.rotation}));
    return {Vec{frame.position} + (axes * centre_), axes};
}

Bounds Solid::swept(const Motion& motion) const {
    if (motion.is_still()) {
        return bounds_.at(motion.start);
    }
    const Bounds turning =
        bounds_.at(motion.start)
            .widened(Vec{outer_radius_ * std::min(glm::length(motion.turn), 2.0)});
    const Bounds ball =
        Bounds{motion.start.position, motion.start.position}.widened(Vec{outer_radius_});
    return Bounds{glm::max(turning.low, ball.low), glm::min(turning.high, ball.high)}.along(
        motion.travel);
}

void Solid::add(const Piece& piece, bool dynamic) {
    const ShapeSettings& settings = *piece.settings;
    const glm::vec3 usual{1, settings.kind == ShapeKind::capsule ? 2 : 1, 1};
    const glm::mat4 matrix =
        glm::scale(glm::translate(piece.matrix, settings.offset), settings.size.value_or(usual));
    Part& part = parts_.emplace_back();
    if (piece.mesh == nullptr) {
        const glm::vec3 extents{glm::length(matrix[0]), glm::length(matrix[1]),
                                glm::length(matrix[2])};
        part.convex = primitive(settings.kind, Vec{sanitised_extents(extents)} / 2.0);
        if (is_finite(extents)) {
            part.convex.pose.axes =
                glm::mat3_cast(glm::normalize(glm::dquat{ext::rotation_of(matrix)}));
        }
        part.convex.pose.position = sanitised_point(matrix[3]);
    } else if (settings.kind == ShapeKind::mesh && !dynamic && !piece.mesh->indices.empty()) {
        part.mesh =
            std::make_unique<TriangleMesh>(points_of(*piece.mesh, matrix), piece.mesh->indices);
    } else {
        const std::vector<glm::vec3> points = points_of(*piece.mesh, matrix);
        part.hull = std::make_unique<Hull>(std::vector<Vec>{points.begin(), points.end()});
        part.convex = {.kind = Kind::hull,
                       .radius = std::max((least_extent / 2) - part.hull->inner_radius, 0.0),
                       .hull = part.hull.get(),
                       .pose = {part.hull->centroid}};
    }
}

/// The mass is shared out by the volume of each part's bounds.
void Solid::balance() {
    double total = 0;
    for (const Part& part : parts_) {
        total += volume_of_bounds(part.convex);
    }
    for (const Part& part : parts_) {
        centre_ += part.convex.pose.position * (volume_of_bounds(part.convex) / total);
    }
    glm::dmat3 spread{0};
    for (const Part& part : parts_) {
        const auto& [position, axes] = part.convex.pose;
        const glm::dmat3 own{glm::scale(glm::dmat4{1}, spread_of(part.convex))};
        spread += ((axes * own * glm::transpose(axes)) +
                   glm::outerProduct(position - centre_, position - centre_)) *
                  (volume_of_bounds(part.convex) / total);
    }
    inertia_ = glm::dmat3{spread[0][0] + spread[1][1] + spread[2][2]} - spread;
}

}  // namespace troupe::physics
