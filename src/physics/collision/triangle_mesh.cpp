#include "collision/triangle_mesh.hpp"

#include "simulation/bullet.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <numeric>
#include <tuple>

namespace troupe::physics {
namespace {

/// Bullet's quantised tree has 21 bits for a triangle's index.
constexpr std::size_t most_for_small_tree = 1U << 21U;

/// For each point, the index of the first point at the same position.
std::vector<int> weld(std::span<const glm::vec3> points) {
    std::vector<int> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) {
        return std::tuple{points[index].x, points[index].y, points[index].z};
    });
    std::vector<int> firsts(points.size());
    int first = order.front();
    for (const int index : order) {
        first = points[index] == points[first] ? first : index;
        firsts[index] = first;
    }
    return firsts;
}

std::size_t next_corner(std::size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

struct TriangleVisitor : btTriangleCallback {
    void processTriangle(btVector3* /*corners*/, int /*part*/, int index) override {
        visit(static_cast<std::size_t>(index));
    }

    std::function<void(std::size_t)> visit;
};

struct FirstHit : btTriangleRaycastCallback {
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3& normal, btScalar share, int /*part*/,
                       int /*index*/) override {
        hit = {to_glm(normal), share};
        return share;
    }

    std::optional<std::pair<Vec, double>> hit;
};

}  // namespace

TriangleMesh::TriangleMesh(std::vector<glm::vec3> points, std::span<const std::uint32_t> indices)
    : points_{std::move(points)} {
    for (const Vec point : points_) {
        bounds_.add({point, point});
    }
    const std::vector<int> firsts = weld(points_);
    for (std::size_t at = 0; at + 2 < indices.size(); at += 3) {
        const Vec corner = points_[indices[at]];
        if (squared(glm::cross(Vec{points_[indices[at + 1]]} - corner,
                               Vec{points_[indices[at + 2]]} - corner)) > 0) {
            for (const std::uint32_t index : indices.subspan(at, 3)) {
                corners_.push_back(firsts[index]);
            }
        }
    }
    find_adjacency();
    if (const std::size_t count = corners_.size() / 3; count > 0) {
        arrays_ = std::make_unique<btTriangleIndexVertexArray>(
            static_cast<int>(count), corners_.data(), 3 * sizeof(int),
            static_cast<int>(points_.size()), &points_.front().x, sizeof(glm::vec3));
        tree_ =
            std::make_unique<btBvhTriangleMeshShape>(arrays_.get(), count < most_for_small_tree);
    }
}

TriangleMesh::~TriangleMesh() = default;

/// A two-sided model has a back face for each triangle, which does not count as its neighbour.
void TriangleMesh::find_adjacency() {
    const auto ends = [this](std::size_t edge) -> std::pair<int, int> {
        return std::minmax(corners_[edge], corners_[next_corner(edge)]);
    };
    const auto far_point = [this](std::size_t edge) {
        return corners_[next_corner(next_corner(edge))];
    };
    std::vector<std::size_t> edges(corners_.size());
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::stable_sort(edges, {}, ends);
    far_corners_.assign(corners_.size(), -1);
    for (auto from = edges.begin(), to = from; from != edges.end(); from = to) {
        to = std::find_if(from, edges.end(), [&](auto edge) { return ends(edge) != ends(*from); });
        const auto other =
            std::find_if(from, to, [&](auto edge) { return far_point(edge) != far_point(*from); });
        for (auto edge = from; edge != to && other != to; ++edge) {
            far_corners_[*edge] = far_point(far_point(*edge) == far_point(*from) ? *other : *from);
        }
    }
}

std::optional<std::pair<Vec, double>> TriangleMesh::cast(const Vec& from, const Vec& to) const {
    FirstHit first{to_bullet(from), to_bullet(to)};
    if (tree_) {
        tree_->performRaycast(&first, first.m_from, first.m_to);
    }
    return first.hit;
}

void TriangleMesh::each_in(const Bounds& region,
                           const std::function<void(const Convex&)>& visit) const {
    if (!tree_ || !region.meets(bounds_)) {
        return;
    }
    TriangleVisitor visitor;
    visitor.visit = [&](std::size_t index) {
        Triangle triangle;
        Convex convex{.kind = Convex::Kind::triangle, .triangle = &triangle};
        Vec& middle = convex.pose.position;
        Bounds own;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec point = triangle.corners.at(corner) = points_[corners_[(3 * index) + corner]];
            own.add({point, point});
            middle += point / 3.0;
        }
        if (!own.meets(region)) {
            return;
        }
        const auto& [a, b, c] = triangle.corners;
        triangle.normal = glm::normalize(glm::cross(b - a, c - a));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            triangle.corners.at(corner) -= middle;
            if (const int far_corner = far_corners_[(3 * index) + corner]; far_corner >= 0) {
                triangle.far_corners.at(corner) = Vec{points_[far_corner]} - middle;
            }
        }
        visit(convex);
    };
    tree_->processAllTriangles(&visitor, to_bullet(region.low), to_bullet(region.high));
}

}  // namespace troupe::physics
