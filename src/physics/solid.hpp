#pragma once

// Turns the settings of one or more shapes into one shape of Bullet's.

#include "bullet.hpp"

#include <troupe/behaviours/shape.hpp>

#include <BulletCollision/CollisionShapes/btCollisionShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

#include <span>

namespace troupe::physics {

/// One shape, as it stands in a rigid frame.
struct Piece {
    const ShapeSettings* settings = nullptr;
    /// For a hull or a mesh.
    const MeshData* mesh = nullptr;
    /// From its actor's space to the frame, with any scale.
    glm::mat4 matrix{1};
};

class Solid {
public:
    /// With `dynamic`, the shape is about the centre of mass and its axes, and meshes are hulls.
    Solid(std::span<const Piece> pieces, bool dynamic,
          std::optional<glm::vec3> center_of_mass = {});

    [[nodiscard]] btCollisionShape* shape() const { return shapes_.back().get(); }
    /// Where `shape` stands in the frame.
    [[nodiscard]] const btTransform& placement() const { return placement_; }
    /// Of a dynamic one of 1 kg.
    [[nodiscard]] const btVector3& inertia() const { return inertia_; }
    /// The least of its extents along the axes.
    [[nodiscard]] float thickness() const;

private:
    /// Adds to `shapes_`, and says where it stands.
    btTransform add(const Piece& piece, bool dynamic);
    void add_triangles(const MeshData& mesh, const glm::mat4& matrix);
    void balance(std::span<const btTransform> places, std::optional<glm::vec3> center_of_mass);

    std::vector<std::unique_ptr<btTriangleMesh>> triangles_;
    /// The whole is the last.
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    btTransform placement_ = btTransform::getIdentity();
    btVector3 inertia_{1, 1, 1};
};

}  // namespace troupe::physics
