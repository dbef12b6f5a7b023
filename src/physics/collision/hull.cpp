#include "collision/hull.hpp"

#include <LinearMath/btConvexHullComputer.h>

#include <numeric>

namespace troupe::physics {
namespace {

using Edge = btConvexHullComputer::Edge;

/// Bullet snaps the points to a grid of about 10,000 cells a side, which splits a flat face into
/// several. Faces that lie within this fraction of the hull's size from one plane are merged again.
constexpr double flatness = 2e-4;

struct Polygon {
    std::vector<const Edge*> edges{};
    /// Its normal, times twice its area.
    Vec area{0};
    /// The polygon from which this polygon's facet was grown.
    const Polygon* seed = nullptr;
};

class FacetFinder {
public:
    FacetFinder(const btConvexHullComputer& computed, std::span<const Vec> corners)
        : computed_{computed},
          corners_{corners},
          polygons_(computed.faces.size()),
          owners_(computed.edges.size()) {
        for (int face = 0; face < computed.faces.size(); ++face) {
            Polygon& polygon = polygons_[face];
            const Edge* first = &computed.edges[computed.faces[face]];
            for (const Edge* edge = first; polygon.edges.empty() || edge != first;
                 edge = edge->getNextEdgeOfFace()) {
                polygon.edges.push_back(edge);
                polygon.area += glm::cross(start(edge) - start(first), end(edge) - start(first));
                owner(edge) = &polygon;
            }
        }
    }

    /// The largest polygons go first, since a sliver's normal is imprecise.
    std::vector<Hull::Facet> facets(double tolerance) {
        std::vector<Polygon*> order;
        order.reserve(polygons_.size());
        for (Polygon& polygon : polygons_) {
            order.push_back(&polygon);
        }
        std::ranges::stable_sort(order, {}, [](const Polygon* of) { return -squared(of->area); });
        std::vector<Hull::Facet> found;
        for (Polygon* seed : order) {
            if (seed->seed == nullptr && squared(seed->area) > 0) {
                found.push_back(grow(*seed, tolerance));
            }
        }
        return found;
    }

private:
    [[nodiscard]] Vec start(const Edge* edge) const { return corners_[edge->getSourceVertex()]; }
    [[nodiscard]] Vec end(const Edge* edge) const { return corners_[edge->getTargetVertex()]; }
    Polygon*& owner(const Edge* edge) { return owners_[edge - &computed_.edges[0]]; }

    Hull::Facet grow(Polygon& seed, double tolerance) {
        Hull::Facet facet{.normal = glm::normalize(seed.area)};
        facet.distance = glm::dot(facet.normal, start(seed.edges.front()));
        const auto is_in_plane = [&](const Edge* edge) {
            return std::abs(glm::dot(facet.normal, start(edge)) - facet.distance) <= tolerance;
        };
        seed.seed = &seed;
        for (std::vector<const Edge*> open = seed.edges; !open.empty();) {
            const Edge* edge = open.back();
            open.pop_back();
            Polygon& next = *owner(edge->getReverseEdge());
            if (next.seed == nullptr && glm::dot(next.area, facet.normal) >= 0 &&
                std::ranges::all_of(next.edges, is_in_plane)) {
                next.seed = &seed;
                open.insert(open.end(), next.edges.begin(), next.edges.end());
            } else if (next.seed != &seed) {
                facet.corners.push_back(start(edge));
            }
        }
        const Vec middle = std::accumulate(facet.corners.begin(), facet.corners.end(), Vec{0}) /
                           static_cast<double>(facet.corners.size());
        const Vec x = across(facet.normal);
        const Vec y = glm::cross(facet.normal, x);
        std::ranges::stable_sort(facet.corners, {}, [&](const Vec& corner) {
            return std::atan2(glm::dot(corner - middle, y), glm::dot(corner - middle, x));
        });
        return facet;
    }

    const btConvexHullComputer& computed_;
    std::span<const Vec> corners_;
    std::vector<Polygon> polygons_;
    std::vector<Polygon*> owners_;
};

/// For a hull with no volume, this is the mean of the corners.
Vec centroid_of(const Hull& hull, double size) {
    const Vec mean = std::accumulate(hull.corners.begin(), hull.corners.end(), Vec{0}) /
                     static_cast<double>(hull.corners.size());
    Vec moment{0};
    double volume = 0;
    for (const Hull::Facet& facet : hull.facets) {
        for (std::size_t last = 2; last < facet.corners.size(); ++last) {
            const glm::dmat3 sides{facet.corners[0] - mean, facet.corners[last - 1] - mean,
                                   facet.corners[last] - mean};
            const double part = glm::determinant(sides);
            volume += part;
            moment += (sides[0] + sides[1] + sides[2]) * (part / 4);
        }
    }
    return volume > 1e-7 * size * size * size ? mean + (moment / volume) : mean;
}

}  // namespace

Hull::Hull(std::span<const Vec> points) {
    Bounds bounds;
    for (const Vec& point : points) {
        bounds.add({point, point});
    }
    btConvexHullComputer computed;
    computed.compute(&points.front().x, sizeof(Vec), static_cast<int>(points.size()), 0, 0);
    for (int corner = 0; corner < computed.vertices.size(); ++corner) {
        corners.push_back(points[computed.original_vertex_index[corner]]);
    }
    const double size = glm::distance(bounds.low, bounds.high);
    facets = FacetFinder{computed, corners}.facets(flatness * size);
    centroid = centroid_of(*this, size);
    for (Vec& corner : corners) {
        corner -= centroid;
    }
    for (Facet& facet : facets) {
        facet.distance -= glm::dot(facet.normal, centroid);
        for (Vec& corner : facet.corners) {
            corner -= centroid;
        }
    }
    if (!facets.empty()) {
        inner_radius =
            std::max(std::ranges::min_element(facets, {}, &Facet::distance)->distance, 0.0);
    }
    outer_radius = glm::length(std::ranges::max(corners, {}, squared));
}

}  // namespace troupe::physics
