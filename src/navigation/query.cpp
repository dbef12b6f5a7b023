#include "query.hpp"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <functional>

namespace troupe::navigation {
namespace {

/// The most polygons that a search visits, which is Detour's limit, and the most along one path.
constexpr int most_nodes = 65535;
constexpr int longest_path = 4096;
/// How far `nearest` looks, in metres: beyond the walker's radius to the sides, down, and up.
constexpr float search_beside = 1.5F;
constexpr float search_below = 3;
constexpr float search_above = 1;
/// A path keeps this many cells from the mesh's corners, so that a walker does not catch on them.
constexpr float corner_clearance = 0.5F;
/// Detour counts tiles in integers.
constexpr float farthest_position = 1e6F;

dtNavMeshQuery& threads_query_for(const Mesh& mesh) {
    thread_local dtNavMeshQuery query;
    thread_local std::uint64_t serial = 0;
    if (std::exchange(serial, mesh.serial()) != mesh.serial() &&
        dtStatusFailed(query.init(&mesh.detour(), most_nodes))) {
        serial = 0;
        throw std::bad_alloc{};
    }
    return query;
}

class PolygonVisitor final : public dtPolyQuery {
public:
    explicit PolygonVisitor(std::function<void(dtPolyRef)> visit) : visit_{std::move(visit)} {}

    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* references,
                 int count) override {
        std::for_each_n(references, count, visit_);
    }

private:
    std::function<void(dtPolyRef)> visit_;
};

glm::vec3 level_unit(glm::vec3 way) {
    const float length = level_length(way);
    return length > 0 ? level(way) / length : glm::vec3{0};
}

}  // namespace

float level_length(glm::vec3 way) {
    return std::sqrt((way.x * way.x) + (way.z * way.z));
}

Query::Query(const Mesh& mesh) : mesh_{mesh}, detour_{threads_query_for(mesh)} {}

Spot Query::on(dtPolyRef polygon, glm::vec3 position) const {
    Spot spot{polygon, position};
    detour_.closestPointOnPoly(polygon, &position.x, &spot.point.x, nullptr);
    return spot;
}

std::optional<Spot> Query::nearest(glm::vec3 position, float extent) const {
    if (!(glm::length(position) < farthest_position)) {
        return std::nullopt;
    }
    const TileSettings& settings = mesh_.settings();
    const float beside = search_beside + extent +
                         (static_cast<float>(settings.radius_in_cells) * settings.cell_size);
    const glm::vec3 half{beside, (search_below + search_above) / 2, beside};
    const glm::vec3 middle = position + glm::vec3{0, search_above - half.y, 0};
    std::optional<Spot> best;
    float least_cost = 0;
    PolygonVisitor visitor{[&](dtPolyRef polygon) {
        const Spot spot = on(polygon, position);
        const float aside = level_length(spot.point - position);
        const float drop = position.y - spot.point.y;
        // A head is far above its ground, but nothing is far below it.
        const float cost = aside + (drop > 0 ? 0.3F * drop : -2 * drop);
        if (aside <= beside && drop <= search_below && -drop <= search_above &&
            (!best || cost < least_cost)) {
            best = spot;
            least_cost = cost;
        }
    }};
    detour_.queryPolygons(&middle.x, &half.x, &filter_, &visitor);
    return best;
}

std::optional<Spot> Query::under(glm::vec3 feet) const {
    const TileSettings& settings = mesh_.settings();
    const glm::vec3 half{0.01F, settings.step_height + settings.cell_size, 0.01F};
    Spot spot;
    if (glm::length(feet) < farthest_position) {
        detour_.findNearestPoly(&feet.x, &half.x, &filter_, &spot.polygon, &spot.point.x);
    }
    return spot.polygon != 0 && level_length(spot.point - feet) <= half.x &&
                   std::abs(spot.point.y - feet.y) <= half.y
               ? std::optional{spot}
               : std::nullopt;
}

Spot Query::slide(const Spot& from, glm::vec3 toward) const {
    std::array<dtPolyRef, 64> visited{};
    int count = 0;
    glm::vec3 end = from.point;
    detour_.moveAlongSurface(from.polygon, &from.point.x, &toward.x, &filter_, &end.x,
                             visited.data(), &count, visited.size());
    return count == 0 ? from : on(visited.at(count - 1), end);
}

bool Query::has_edge_within(const Spot& spot, float metres) const {
    float distance = metres;
    glm::vec3 point{0};
    glm::vec3 normal{0};
    detour_.findDistanceToWall(spot.polygon, &spot.point.x, metres, &filter_, &distance, &point.x,
                               &normal.x);
    return distance < metres * 0.99F;
}

bool Query::sees(const Spot& from, glm::vec3 to) const {
    std::array<dtPolyRef, 256> crossed;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    int count = 0;
    float share = 0;
    glm::vec3 normal;
    const dtStatus status = detour_.raycast(from.polygon, &from.point.x, &to.x, &filter_, &share,
                                            &normal.x, crossed.data(), &count, crossed.size());
    // A ray to a point on an edge may stop just short of it.
    const TileSettings& settings = mesh_.settings();
    if (status != DT_SUCCESS || count == 0 ||
        (share < 1 && (1 - share) * level_length(to - from.point) > settings.cell_size / 8)) {
        return false;
    }
    // The ray ignores height, so it may have passed under or over the point.
    return std::abs(on(crossed.at(count - 1), to).point.y - to.y) < settings.height / 2;
}

bool Query::plan(const Spot& from, const Spot& to, std::vector<Waypoint>& path) const {
    path.clear();
    if (sees(from, to.point)) {
        path.push_back({to.point});
        return true;
    }
    thread_local std::vector<dtPolyRef> buffer(longest_path);
    int count = 0;
    const dtStatus status = detour_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x,
                                             &filter_, buffer.data(), &count, longest_path);
    std::span<const dtPolyRef> polygons = std::span{buffer}.first(count);
    while (!polygons.empty() && mesh_.link_at(polygons.back()) != nullptr) {
        polygons = polygons.first(polygons.size() - 1);
    }
    if (dtStatusFailed(status) || polygons.empty()) {
        return false;
    }
    const bool arrives = polygons.back() == to.polygon;
    const glm::vec3 end = arrives ? to.point : on(polygons.back(), to.point).point;
    glm::vec3 start = from.point;
    std::size_t first = 0;
    for (std::size_t index = 0; index < polygons.size(); ++index) {
        if (const Link* link = mesh_.link_at(polygons[index])) {
            add_corners(polygons.subspan(first, index - first), start, link->from, path);
            path.push_back({link->to, true, link->actor, link->arc});
            start = link->to;
            first = index + 1;
        }
    }
    add_corners(polygons.subspan(first), start, end, path);
    return arrives;
}

void Query::add_corners(std::span<const dtPolyRef> polygons, glm::vec3 from, glm::vec3 to,
                        std::vector<Waypoint>& path) const {
    std::vector<glm::vec3> points(polygons.size() + 2);
    std::vector<dtPolyRef> entered(points.size());
    int count = 0;
    detour_.findStraightPath(&from.x, &to.x, polygons.data(), static_cast<int>(polygons.size()),
                             &points[0].x, nullptr, entered.data(), &count,
                             static_cast<int>(points.size()));
    std::vector<Spot> corners;
    for (int index = 1; index + 1 < count; ++index) {
        const glm::vec3 corner = points[index];
        const glm::vec3 outward = level_unit(level_unit(corner - points[index - 1]) +
                                             level_unit(corner - points[index + 1]));
        corners.push_back(slide({entered[index], corner}, corner + (outward * corner_clearance *
                                                                    mesh_.settings().cell_size)));
    }
    // The search measures from the middles of edges, so across wide polygons it takes detours.
    Spot here = on(polygons.front(), from);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        if (!sees(here, index + 1 < corners.size() ? corners[index + 1].point : to)) {
            here = corners[index];
            path.push_back({here.point});
        }
    }
    path.push_back({to});
}

}  // namespace troupe::navigation
