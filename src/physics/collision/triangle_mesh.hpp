#pragma once

#include "collision/convex.hpp"

#include <functional>
#include <memory>

// NOLINTBEGIN(readability-identifier-naming)
class btBvhTriangleMeshShape;
class btTriangleIndexVertexArray;
// NOLINTEND(readability-identifier-naming)

namespace troupe::physics {

/// Triangles in Bullet's tree, each of which knows its neighbours.
class TriangleMesh {
public:
    /// Corners at the same place are one, whatever their indices.
    TriangleMesh(std::vector<glm::vec3> points, std::span<const std::uint32_t> indices);
    TriangleMesh(const TriangleMesh&) = delete;
    TriangleMesh& operator=(const TriangleMesh&) = delete;
    ~TriangleMesh();

    [[nodiscard]] const Bounds& bounds() const { return bounds_; }
    /// Visits those whose bounds meet the region. A triangle lasts only for its visit.
    void each_in(const Bounds& region, const std::function<void(const Convex&)>& visit) const;
    /// The normal of the first triangle between two points, toward `from`, and how far along it is.
    [[nodiscard]] std::optional<std::pair<Vec, double>> cast(const Vec& from, const Vec& to) const;

private:
    void find_wings();

    std::vector<glm::vec3> points_;
    std::vector<int> corners_;
    /// For the edge that starts at each of `corners_`, the far point beyond it, or -1.
    std::vector<int> wings_;
    Bounds bounds_;
    std::unique_ptr<btTriangleIndexVertexArray> arrays_;
    /// Null if no triangle has an area.
    std::unique_ptr<btBvhTriangleMeshShape> tree_;
};

}  // namespace troupe::physics
