#pragma once

#include "collision/convex.hpp"

#include <functional>
#include <memory>

// NOLINTBEGIN(readability-identifier-naming)
class btBvhTriangleMeshShape;
class btTriangleIndexVertexArray;
// NOLINTEND(readability-identifier-naming)

namespace troupe::physics {

/// A triangle mesh in Bullet's bounding volume hierarchy, with each triangle's neighbours.
class TriangleMesh {
public:
    /// Vertices at the same position are welded, whatever their indices.
    TriangleMesh(std::vector<glm::vec3> points, std::span<const std::uint32_t> indices);
    TriangleMesh(const TriangleMesh&) = delete;
    TriangleMesh& operator=(const TriangleMesh&) = delete;
    ~TriangleMesh();

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// Visits the triangles whose bounds overlap the region. Each is valid only during its visit.
    void each_in(const Bounds& region, const std::function<void(const Convex&)>& visit) const;
    /// Finds the first triangle between two points. Returns its normal, facing `from`, and the
    /// fraction of the way at which it is hit.
    [[nodiscard]] std::optional<std::pair<Vec, double>> cast(const Vec& from, const Vec& to) const;

private:
    void find_adjacency();

    std::vector<glm::vec3> points_;
    std::vector<int> corners_;
    /// For the edge that starts at each of `corners_`, the adjacent triangle's far point, or -1.
    std::vector<int> far_corners_;
    Bounds bounds_;
    std::unique_ptr<btTriangleIndexVertexArray> arrays_;
    /// Null if no triangle has an area.
    std::unique_ptr<btBvhTriangleMeshShape> tree_;
};

}  // namespace troupe::physics
