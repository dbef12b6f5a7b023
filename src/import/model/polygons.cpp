#include "model/polygons.hpp"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace troupe::import {
namespace {

/// Cuts a polygon into triangles, one corner at a time.
class EarClipper {
public:
    explicit EarClipper(std::span<const glm::dvec3> points)
        : points_{points}, ring_(points.size()) {
        std::iota(ring_.begin(), ring_.end(), 0);
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            normal_ += glm::cross(point(i) - point(0), point(i + 1) - point(0));
        }
    }

    std::vector<unsigned> cut() {
        std::vector<unsigned> corners;
        for (std::size_t at = 0; ring_.size() > 2;) {
            at = next_ear(at);
            corners.insert(corners.end(), {vertex(at), vertex(at + 1), vertex(at + 2)});
            ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>((at + 1) % ring_.size()));
        }
        return corners;
    }

private:
    [[nodiscard]] unsigned vertex(std::size_t at) const { return ring_[at % ring_.size()]; }
    [[nodiscard]] glm::dvec3 point(std::size_t at) const { return points_[vertex(at)]; }

    /// Positive if the three points wind the same way as the polygon.
    [[nodiscard]] double turn(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const {
        return glm::dot(glm::cross(b - a, c - a), normal_);
    }

    /// The cut that joins a hole to the rim repeats two points, and those repeats do not block an
    /// ear.
    [[nodiscard]] bool is_clear(const glm::dvec3& a, const glm::dvec3& b,
                                const glm::dvec3& c) const {
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            const glm::dvec3 p = point(i);
            if (p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                turn(c, a, p) >= 0) {
                return false;
            }
        }
        return true;
    }

    /// Where the next ear starts or, if there is no ear, the corner with the smallest area.
    [[nodiscard]] std::size_t next_ear(std::size_t from) const {
        std::pair least{std::numeric_limits<double>::infinity(), from};
        for (std::size_t at = from; at < from + ring_.size(); ++at) {
            const double area = turn(point(at), point(at + 1), point(at + 2));
            if (area > 0 && is_clear(point(at), point(at + 1), point(at + 2))) {
                return at % ring_.size();
            }
            least = std::min(least, {std::abs(area), at});
        }
        return least.second % ring_.size();
    }

    std::span<const glm::dvec3> points_;
    std::vector<unsigned> ring_;
    glm::dvec3 normal_{0};
};

}  // namespace

std::vector<unsigned> cut_polygon(std::span<const glm::dvec3> points) {
    return EarClipper{points}.cut();
}

void restore_polygons(aiMesh& mesh, const std::vector<aiFace>& polygons) {
    unsigned count = 0;
    for (const aiFace& polygon : polygons) {
        count += std::max(polygon.mNumIndices, 3U) - 2;
    }
    if (mesh.mNumFaces >= count) {
        return;
    }
    delete[] std::exchange(mesh.mFaces, new aiFace[count]);
    mesh.mNumFaces = count;
    aiFace* next = mesh.mFaces;
    for (const aiFace& polygon : polygons) {
        if (polygon.mNumIndices <= 3) {
            *next++ = polygon;
            continue;
        }
        std::vector<glm::dvec3> points;
        for (const unsigned index : std::span{polygon.mIndices, polygon.mNumIndices}) {
            const aiVector3D& position = mesh.mVertices[index];
            points.emplace_back(position.x, position.y, position.z);
        }
        const std::vector<unsigned> corners = cut_polygon(points);
        for (std::size_t at = 0; at < corners.size(); at += 3, ++next) {
            const auto vertex = [&](std::size_t i) { return polygon.mIndices[corners[at + i]]; };
            next->mNumIndices = 3;
            next->mIndices = new unsigned[3]{vertex(0), vertex(1), vertex(2)};
        }
    }
}

}  // namespace troupe::import
