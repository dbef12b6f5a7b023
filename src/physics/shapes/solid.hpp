#pragma once

// Turns the settings of one or more shapes into the geometry and the inertia of one collider.

#include "collision/triangle_mesh.hpp"

#include <troupe/behaviours/shape.hpp>
#include <troupe/physics/saved_state.hpp>

#include <span>

namespace troupe::physics {

/// One shape, placed in a rigid frame.
struct Piece {
    const ShapeSettings* settings = nullptr;
    /// For a hull or a mesh.
    const MeshData* mesh = nullptr;
    /// From its actor's space to the frame, with any scale.
    glm::mat4 matrix{1};
};

class Solid {
public:
    /// A part's pose and bounds are relative to the solid's centre, along the frame's axes.
    struct Part {
        /// For a mesh, only the pose counts.
        Convex convex{};
        std::unique_ptr<Hull> hull{};
        std::unique_ptr<TriangleMesh> mesh{};
        Bounds bounds{};
    };

    /// If `dynamic`, the solid's centre is its centre of mass, and meshes become convex hulls.
    Solid(std::span<const Piece> pieces, bool dynamic,
          std::optional<glm::vec3> center_of_mass = {});

    [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
    /// In the frame.
    [[nodiscard]] const Vec& centre() const { return centre_; }
    /// The pose of the centre, when the solid's frame is at `frame`.
    [[nodiscard]] Pose pose_at(const Stance& frame) const;
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// The inertia of a dynamic solid, for a mass of 1 kg.
    [[nodiscard]] const glm::dmat3& inertia() const { return inertia_; }
    /// The radius of a bounding sphere about the centre.
    [[nodiscard]] double outer_radius() const { return outer_radius_; }
    /// The smallest inner radius among the convex parts.
    [[nodiscard]] double inner_radius() const { return inner_radius_; }
    /// The bounds of the solid over the whole motion.
    [[nodiscard]] Bounds swept(const Motion& motion) const;

    /// Visits the convex parts and the triangles that may be in a region of the solid's own space.
    void each_convex(const Bounds& region, const auto& visit) const {
        for (const Part& part : parts_) {
            if (!part.bounds.meets(region)) {
                continue;
            }
            if (!part.mesh) {
                visit(part.convex);
                continue;
            }
            part.mesh->each_in({region.low + centre_, region.high + centre_}, [&](Convex triangle) {
                triangle.pose.position -= centre_;
                visit(triangle);
            });
        }
    }

private:
    void add(const Piece& piece, bool dynamic);
    void balance();

    std::vector<Part> parts_;
    Vec centre_{0};
    glm::dmat3 inertia_{1};
    Bounds bounds_{Vec{0}, Vec{0}};
    double outer_radius_ = 0;
    double inner_radius_ = infinity;
};

}  // namespace troupe::physics
