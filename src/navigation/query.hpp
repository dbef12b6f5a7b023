#pragma once

#include "mesh.hpp"

#include <troupe/behaviours/navigator.hpp>

#include <recastnavigation/DetourNavMeshQuery.h>

#include <optional>

namespace troupe::navigation {

/// A point on the mesh.
struct Spot {
    dtPolyRef polygon = 0;
    glm::vec3 point{0};
};

/// The length of a vector, seen from above.
[[nodiscard]] float level_length(glm::vec3 way);
[[nodiscard]] inline glm::vec3 level(glm::vec3 way) {
    return {way.x, 0, way.z};
}
/// Shortens a vector to that level length, if it is longer.
[[nodiscard]] inline glm::vec3 at_most(glm::vec3 way, float length) {
    const float own = level_length(way);
    return own > length ? way * (length / own) : way;
}

/// Asks about a mesh, in memory that belongs to the calling thread. So a thread must be done with
/// one `Query` before it makes another. An answer depends on the mesh and the arguments alone.
class Query {
public:
    explicit Query(const Mesh& mesh);

    /// The ground that someone or something at that position belongs to, which is preferably below.
    /// `extent` widens the search.
    [[nodiscard]] std::optional<Spot> nearest(glm::vec3 position, float extent = 0) const;
    /// Like `nearest`, but faster, and only for feet that are on the mesh.
    [[nodiscard]] std::optional<Spot> under(glm::vec3 feet) const;
    /// Goes toward a position, sliding along any edge in the way.
    [[nodiscard]] Spot slide(const Spot& from, glm::vec3 toward) const;
    [[nodiscard]] bool has_edge_within(const Spot& spot, float metres) const;
    /// Whether a straight walk leads there.
    [[nodiscard]] bool sees(const Spot& from, glm::vec3 to) const;
    /// Replaces `path` with the corners after `from`. Returns false if they only lead near to `to`.
    bool plan(const Spot& from, const Spot& to, std::vector<Waypoint>& path) const;

private:
    [[nodiscard]] Spot on(dtPolyRef polygon, glm::vec3 position) const;
    void add_corners(std::span<const dtPolyRef> polygons, glm::vec3 from, glm::vec3 to,
                     std::vector<Waypoint>& path) const;

    const Mesh& mesh_;
    dtNavMeshQuery& detour_;
    dtQueryFilter filter_;
};

}  // namespace troupe::navigation
