#include "solid.hpp"

#include "spatial/keep_world.hpp"
#include "visuals/bounds.hpp"

#include <BulletCollision/CollisionShapes/btEmptyShape.h>
#include <LinearMath/btConvexHullComputer.h>
#include <btBulletCollisionCommon.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// Bullet rounds a shape's corners by its margin, and for a hull adds it all round.
constexpr float largest_margin = 0.04F;
constexpr float hull_margin = 0.002F;

/// Also for what is not a number.
glm::vec3 sound_extents(glm::vec3 extents) {
    for (int axis = 0; axis < 3; ++axis) {
        extents[axis] =
            extents[axis] > least_extent ? std::min(extents[axis], world_radius) : least_extent;
    }
    return extents;
}

btVector3 sound_point(glm::vec3 point) {
    return to_bullet(is_finite(point) ? glm::clamp(point, -world_radius, world_radius)
                                      : glm::vec3{0});
}

btVector3 extents_of(const btCollisionShape& shape) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    return high - low;
}

std::unique_ptr<btCollisionShape> primitive(ShapeKind kind, glm::vec3 extents) {
    const glm::vec3 half = extents / 2.0F;
    const float least = std::min({half.x, half.y, half.z});
    const float radius = std::max(half.x, half.z);
    std::unique_ptr<btCollisionShape> shape;
    if (kind == ShapeKind::capsule) {
        return std::make_unique<btCapsuleShape>(radius, std::max(0.0F, extents.y - (2 * radius)));
    }
    if (kind == ShapeKind::sphere && std::max(radius, half.y) < least * 1.001F) {
        return std::make_unique<btSphereShape>(least);
    }
    if (kind == ShapeKind::sphere) {
        const btVector3 middle{0, 0, 0};
        const float unit = 1;
        shape = std::make_unique<btMultiSphereShape>(&middle, &unit, 1);
        shape->setMargin(0);
        shape->setLocalScaling(to_bullet(half));
        return shape;
    }
    if (kind == ShapeKind::cylinder) {
        shape = std::make_unique<btCylinderShape>(btVector3{radius, half.y, radius});
    } else {
        shape = std::make_unique<btBoxShape>(to_bullet(half));
    }
    shape->setMargin(std::min(largest_margin, least / 10));
    return shape;
}

/// About the middle of its bounds, which goes to `middle`.
std::unique_ptr<btCollisionShape> hull(const MeshData& mesh, const glm::mat4& matrix,
                                       btVector3& middle) {
    std::vector<btVector3> points;
    visuals::Bounds bounds;
    for (const Vertex& vertex : mesh.vertices) {
        points.push_back(sound_point(matrix * glm::vec4{vertex.position, 1}));
        bounds.add(to_glm(points.back()));
    }
    middle = to_bullet(bounds.centre());
    auto shape = std::make_unique<btConvexHullShape>();
    btConvexHullComputer corners;
    corners.compute(points.front(), sizeof(btVector3), static_cast<int>(points.size()), 0, 0);
    for (int corner = 0; corner < corners.vertices.size(); ++corner) {
        shape->addPoint(points.at(corners.original_vertex_index[corner]) - middle, false);
    }
    shape->setMargin(hull_margin);
    shape->recalcLocalAabb();
    return shape;
}

}  // namespace

Solid::Solid(std::span<const Piece> pieces, bool dynamic, std::optional<glm::vec3> center_of_mass) {
    std::vector<btTransform> places;
    for (const Piece& piece : pieces) {
        if (piece.settings->kind != ShapeKind::compound) {
            places.push_back(add(piece, dynamic));
        }
    }
    if (places.empty()) {
        shapes_.push_back(std::make_unique<btEmptyShape>());
        return;
    }
    if (places.size() == 1 && !(dynamic && center_of_mass)) {
        placement_ = places.front();
        if (dynamic) {
            shape()->calculateLocalInertia(1, inertia_);
        }
        return;
    }
    if (dynamic) {
        balance(places, center_of_mass);
    }
    auto compound = std::make_unique<btCompoundShape>();
    for (std::size_t index = 0; index < places.size(); ++index) {
        compound->addChildShape(placement_.inverseTimes(places[index]), shapes_[index].get());
    }
    shapes_.push_back(std::move(compound));
}

float Solid::thickness() const {
    const btVector3 extents = extents_of(*shape());
    return extents[extents.minAxis()];
}

btTransform Solid::add(const Piece& piece, bool dynamic) {
    const ShapeSettings& settings = *piece.settings;
    const glm::vec3 usual{1, settings.kind == ShapeKind::capsule ? 2 : 1, 1};
    const glm::mat4 matrix =
        glm::scale(glm::translate(piece.matrix, settings.offset), settings.size.value_or(usual));
    btTransform place = btTransform::getIdentity();
    if (piece.mesh == nullptr) {
        const glm::vec3 extents{glm::length(matrix[0]), glm::length(matrix[1]),
                                glm::length(matrix[2])};
        shapes_.push_back(primitive(settings.kind, sound_extents(extents)));
        if (is_finite(extents)) {
            place.setRotation(to_bullet(detail::rotation_of(matrix)));
        }
        place.setOrigin(sound_point(matrix[3]));
    } else if (settings.kind == ShapeKind::mesh && !dynamic && !piece.mesh->indices.empty()) {
        add_triangles(*piece.mesh, matrix);
    } else {
        shapes_.push_back(hull(*piece.mesh, matrix, place.getOrigin()));
    }
    return place;
}

void Solid::add_triangles(const MeshData& mesh, const glm::mat4& matrix) {
    // Bullet's smaller tree numbers triangles with 21 bits.
    constexpr std::size_t most_for_small_tree = 1U << 21U;
    btTriangleMesh& triangles = *triangles_.emplace_back(std::make_unique<btTriangleMesh>());
    for (const Vertex& vertex : mesh.vertices) {
        triangles.findOrAddVertex(sound_point(matrix * glm::vec4{vertex.position, 1}), false);
    }
    const auto corner = [&mesh](std::size_t at) { return static_cast<int>(mesh.indices[at]); };
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3) {
        triangles.addTriangleIndices(corner(at), corner(at + 1), corner(at + 2));
    }
    shapes_.push_back(std::make_unique<btBvhTriangleMeshShape>(
        &triangles, mesh.indices.size() / 3 < most_for_small_tree));
}

/// The mass is shared out by the volume of each piece's bounds.
void Solid::balance(std::span<const btTransform> places, std::optional<glm::vec3> center_of_mass) {
    btCompoundShape whole{false};
    std::vector<float> masses;
    double total = 0;
    for (std::size_t index = 0; index < places.size(); ++index) {
        whole.addChildShape(places[index], shapes_[index].get());
        const btVector3 extents = extents_of(*shapes_[index]);
        total += masses.emplace_back(extents.x() * extents.y() * extents.z());
    }
    for (float& mass : masses) {
        mass = std::max(static_cast<float>(mass / total), 1e-9F);
    }
    whole.calculatePrincipalAxisTransform(masses.data(), placement_, inertia_);
    if (center_of_mass) {
        placement_.setOrigin(sound_point(*center_of_mass));
    }
}

}  // namespace troupe::physics
