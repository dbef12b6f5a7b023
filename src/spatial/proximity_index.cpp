#include "spatial/proximity_index.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace troupe::detail {
namespace {

/// Up to this many, a tag's members are quicker to go through than the grid.
constexpr std::size_t few_members = 32;

}  // namespace

bool ProximityIndex::search(const Region& region, double reach, std::string_view tag,
                            Found& found) const {
    // With several lanes nothing else publishes before a subsystem's turn.
    if (!is_stepping(world_) || (lane_count(world_) > 1 && !runs_apart(lane_anchor(world_, 0)))) {
        spaces.publish_all();
    }
    found.clear();
    const glm::dvec3 low = glm::max(region.low, region.centre - reach);
    const glm::dvec3 high = glm::min(region.high, region.centre + reach);
    bool complete = true;
    spaces.each([&](const Space& space) {
        const auto consider = [&](const PointGrid::Point& point) {
            const glm::dvec3 position{point.position};
            const double square = glm::dot(position - region.centre, position - region.centre);
            if (square <= region.radius * region.radius &&
                glm::all(glm::greaterThanEqual(position, region.low)) &&
                glm::all(glm::lessThanEqual(position, region.high))) {
                const Actor actor = space.in_grid[point.slot];
                if (actor.alive() && (tag.empty() || actor.has_tag(tag))) {
                    found.emplace_back(square, actor);
                }
            }
        };
        thread_local std::vector<std::uint32_t> members;
        if (!space.grid) {
            return;
        }
        if (tag.empty() || !few_tagged(space.lane, tag, few_members, members)) {
            complete = space.grid->each_near(low, high, consider) && complete;
            return;
        }
        for (const std::uint32_t slot : members) {
            if (const PointGrid::Point* point = space.grid->find(slot)) {
                consider(*point);
            }
        }
    });
    return complete;
}

std::vector<Actor> ProximityIndex::within(const Region& region, std::string_view tag) const {
    thread_local Found found;
    search(region, region.radius, tag, found);
    std::sort(found.begin(), found.end());
    std::vector<Actor> actors;
    actors.reserve(found.size());
    for (const auto& [square, actor] : found) {
        actors.push_back(actor);
    }
    return actors;
}

Actor ProximityIndex::nearest(const Region& region, std::string_view tag, float cell_size) const {
    thread_local Found found;
    const glm::dvec3 corner = glm::max(region.high - region.centre, region.centre - region.low);
    const double farthest = std::min(region.radius, glm::length(corner));
    for (double reach = std::min<double>(cell_size / 2, farthest);; reach *= 2) {
        const bool complete =
            search(region, std::min(reach, farthest), tag, found) || reach >= farthest;
        const auto best = std::min_element(found.begin(), found.end());
        if (best != found.end() && (complete || best->first <= reach * reach)) {
            return best->second;
        }
        if (complete) {
            return {};
        }
    }
}

}  // namespace troupe::detail
