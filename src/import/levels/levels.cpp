// meshoptimizer simplifies by positions alone, and the error that it reports is an average. So it
// is given positions that also stand for the other attributes, and each level's error is measured.

#include "levels/levels.hpp"

#include "levels/surface.hpp"

#include <meshoptimizer.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

namespace troupe::import {
namespace {

using Indices = std::vector<std::uint32_t>;

/// The end of a list, and meshoptimizer's point for a vertex that no triangle uses.
constexpr std::uint32_t none = ~0U;

/// A smaller mesh is quicker to draw whole than to sort into levels.
constexpr std::size_t fewest_triangles_to_start = 512;
constexpr std::size_t fewest_triangles_to_go_on = 96;
/// Each level aims at this share of the last one's triangles, and must get below the second share.
constexpr double aimed_share = 1.0 / 3;
constexpr double worthwhile_share = 0.6;
/// The bounds on meshoptimizer's own error, as shares of the mesh's size. With no bound, it would
/// wreck a mesh whose seams keep it from the aim.
constexpr float first_bound = 1.0F / 1024;
constexpr float last_bound = 1.0F / 16;
/// A large mesh gets fewer attempts at each level, to keep its import short.
constexpr std::size_t triangles_for_attempts = 600'000;
constexpr std::size_t triangles_per_pin = 150;

/// A direction that differs from one number to the next, by the R3 low-discrepancy sequence.
glm::vec3 direction_for(std::size_t number) {
    const glm::dvec3 steps{0.8191725134, 0.6710436067, 0.5497004779};
    return glm::normalize(glm::fract(steps * static_cast<double>(number + 1)) - 0.5);
}

/// The vertex's position, displaced by its colour, its joints and its morphs. Where those change,
/// the surface then bends, and the simplifier keeps its vertices.
glm::vec3 guide_for(const MeshData& mesh, std::size_t index, float size) {
    constexpr float share_of_size = 0.05F;
    const Vertex& vertex = mesh.vertices[index];
    glm::vec3 shift{0};
    for (int channel = 0; channel < 4; ++channel) {
        shift += direction_for(channel) * (1 - vertex.color[channel]);
    }
    for_each_joint(mesh, index, [&](std::uint16_t joint, float weight) {
        shift += direction_for(joint) * weight;
    });
    glm::vec3 guide = vertex.position + (shift * size * share_of_size);
    for (const MorphTarget& target : mesh.morph_targets) {
        guide += target.positions[index] / std::sqrt(static_cast<float>(mesh.morph_targets.size()));
    }
    return guide;
}

/// The mesh, with the vertices that differ only in their normals joined into points. Otherwise
/// every edge of a flat-shaded mesh would be a seam, and nothing could move.
class Welded {
public:
    Welded(const MeshData& mesh, float size)
        : mesh_{mesh}, point_of_(mesh.vertices.size()), next_at_(point_of_.size()) {
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
            // Adding zero turns -0 into 0, since points are compared by their bytes.
            points_.push_back({guide_for(mesh, i, size) + 0.0F, mesh.vertices[i].uv + 0.0F,
                               mesh.second_uvs.empty() ? glm::vec2{0} : mesh.second_uvs[i] + 0.0F,
                               mesh.tangents.empty() ? 0 : mesh.tangents[i].w});
        }
        const std::size_t count =
            meshopt_generateVertexRemap(point_of_.data(), mesh.indices.data(), mesh.indices.size(),
                                        points_.data(), points_.size(), sizeof(Point));
        meshopt_remapVertexBuffer(points_.data(), points_.data(), points_.size(), sizeof(Point),
                                  point_of_.data());
        points_.resize(count);
        first_at_.assign(count, none);
        for (std::uint32_t i = 0; i < point_of_.size(); ++i) {
            if (point_of_[i] != none) {
                next_at_[i] = std::exchange(first_at_[point_of_[i]], i);
            }
        }
    }

    [[nodiscard]] Indices points_of(Indices indices) const {
        std::ranges::transform(indices, indices.begin(), [&](auto i) { return point_of_[i]; });
        return indices;
    }

    /// Keeps the `pinned` vertices. meshoptimizer never moves a point that shares its position with
    /// two others, so each of those is given two copies.
    [[nodiscard]] Indices simplified(const Indices& points, float bound,
                                     const Indices& pinned) const {
        std::vector<glm::vec3> guides(points_.size());
        std::ranges::transform(points_, guides.begin(), &Point::guide);
        for (const std::uint32_t vertex : pinned) {
            guides.insert(guides.end(), 2, points_[point_of_[vertex]].guide);
        }
        Indices fewer(points.size());
        const auto aim = static_cast<std::size_t>(static_cast<double>(points.size()) * aimed_share);
        fewer.resize(meshopt_simplify(fewer.data(), points.data(), points.size(), &guides[0].x,
                                      guides.size(), sizeof(guides[0]), aim, bound,
                                      meshopt_SimplifyLockBorder, nullptr));
        return fewer;
    }

    /// Each corner takes the vertex at its point whose normal best suits its triangle.
    [[nodiscard]] Indices vertices_of(const Indices& points) const {
        Indices indices;
        for (std::size_t first = 0; first < points.size(); first += 3) {
            const std::span corners = std::span{points}.subspan(first, 3);
            const auto place = [&](int i) {
                return mesh_.vertices[first_at_[corners[i]]].position;
            };
            const glm::vec3 facing = glm::cross(place(1) - place(0), place(2) - place(0));
            for (const std::uint32_t point : corners) {
                indices.push_back(vertex_at(point, facing));
            }
        }
        return indices;
    }

private:
    struct Point {
        glm::vec3 guide;
        glm::vec2 uv;
        glm::vec2 second_uv;
        float handedness;
    };

    [[nodiscard]] std::uint32_t vertex_at(std::uint32_t point, glm::vec3 facing) const {
        const auto fit = [&](std::uint32_t i) {
            return glm::dot(mesh_.vertices[i].normal, facing);
        };
        std::uint32_t best = first_at_[point];
        // The tip of a fan may have thousands of vertices, and as many triangles that ask.
        int tries = 64;
        for (std::uint32_t each = best; each != none && tries-- > 0; each = next_at_[each]) {
            best = fit(each) > fit(best) ? each : best;
        }
        return best;
    }

    const MeshData& mesh_;
    Indices point_of_;
    std::vector<Point> points_;
    /// The vertices at each point, as linked lists.
    Indices first_at_;
    Indices next_at_;
};

struct Level {
    Indices points;
    Indices indices;
    Surface surface;
    /// From the level before.
    float deviation = 0;
};

/// A few bad triangles would set the error of a whole level. So each further attempt pins the
/// vertices where the last one was worst. Returns nothing if the mesh gets little simpler.
std::optional<Level> next_level(const MeshData& mesh, const Welded& welded, const Level& finer,
                                float bound) {
    const std::size_t triangles = finer.points.size() / 3;
    const std::size_t attempts = std::clamp<std::size_t>(triangles_for_attempts / triangles, 1, 6);
    std::optional<Level> best;
    Indices pinned;
    for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
        Indices points = welded.simplified(finer.points, bound, pinned);
        if (points.empty() || static_cast<double>(points.size()) >
                                  static_cast<double>(finer.points.size()) * worthwhile_share) {
            break;
        }
        Indices indices = welded.vertices_of(points);
        Surface surface{mesh, indices};
        const auto [largest, worst] =
            deviation(finer.surface, surface, 1 + (triangles / triangles_per_pin));
        pinned.insert(pinned.end(), worst.begin(), worst.end());
        if (!best || largest < best->deviation) {
            best = {std::move(points), std::move(indices), std::move(surface), largest};
        }
    }
    return best;
}

}  // namespace

std::vector<MeshLevel> levels_of(const MeshData& mesh) {
    std::vector<MeshLevel> levels;
    if (mesh.indices.size() < 3 * fewest_triangles_to_start) {
        return levels;
    }
    const float size =
        meshopt_simplifyScale(&mesh.vertices[0].position.x, mesh.vertices.size(), sizeof(Vertex));
    const Welded welded{mesh, size};
    Level last{welded.points_of(mesh.indices), {}, {mesh, mesh.indices}};
    float error = 0;
    for (float bound = first_bound;
         bound <= last_bound && last.points.size() >= 3 * fewest_triangles_to_go_on;) {
        std::optional<Level> next = next_level(mesh, welded, last, bound);
        if (!next) {
            bound *= 2;
            continue;
        }
        last = std::move(*next);
        // A level is no farther from the full mesh than the sum of the steps that led to it.
        error += last.deviation;
        if (!(error < size)) {
            break;
        }
        levels.push_back({std::move(last.indices), error});
    }
    return levels;
}

}  // namespace troupe::import
