#include "proximity_index.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>

namespace troupe::spatial {
namespace {

/// Scanning a tag's members is quicker than searching the grid if there are at most this many.
constexpr std::size_t few_members = 32;

}  // namespace

void ProximityIndex::keep(const Region& region, std::string_view tag, glm::dvec3 position, Hit hit,
                          Found& found) {
    if (glm::all(glm::greaterThanEqual(position, region.low)) &&
        glm::all(glm::lessThanEqual(position, region.high)) &&
        (tag.empty() || hit.actor->has_tag(tag))) {
        found.push_back(hit);
    }
}

bool ProximityIndex::search(const Region& region, double reach, std::string_view tag,
                            Found& found) const {
    // With several lanes, nothing else publishes before a subsystem's callbacks run.
    if (!ext::is_stepping(world_) ||
        (ext::lane_count(world_) > 1 && !core::runs_parallel(core::lane_anchor(world_, 0)))) {
        spaces.publish_all();
    }
    found.clear();
    const glm::dvec3 low = glm::max(region.low, region.centre - reach);
    const glm::dvec3 high = glm::min(region.high, region.centre + reach);
    bool complete = true;
    spaces.each([&](const Space& space) {
        const auto consider = [&, centre = region.centre, most = region.radius * region.radius](
                                  const PointGrid::Point& point) {
            const glm::dvec3 offset = glm::dvec3{point.position} - centre;
            if (const double square = glm::dot(offset, offset); square <= most) {
                keep(region, tag, point.position, {square, &space.in_grid[point.slot]}, found);
            }
        };
        thread_local std::vector<std::uint32_t> members;
        if (!space.grid) {
            return;
        }
        if (tag.empty() || !core::few_tagged(space.lane, tag, few_members, members)) {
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

std::vector<Actor> ProximityIndex::within(const Region& region, std::string_view tag,
                                          std::size_t most) const {
    thread_local Found found;
    search(region, region.radius, tag, found);
    std::vector<Actor> actors;
    actors.reserve(std::min(found.size(), most));
    // Sort only as many hits as are wanted, and sort more if some turn out to be dead.
    for (auto next = found.begin(); next != found.end() && actors.size() < most;) {
        const auto left = static_cast<std::size_t>(found.end() - next);
        const auto end = next + static_cast<std::ptrdiff_t>(std::min(left, most));
        std::nth_element(next, end, found.end());
        std::sort(next, end);
        for (; next != end && actors.size() < most; ++next) {
            if (next->actor->alive()) {
                actors.push_back(*next->actor);
            }
        }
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
        std::erase_if(found, [](const Hit& hit) { return !hit.actor->alive(); });
        const auto best = std::min_element(found.begin(), found.end());
        if (best != found.end() && (complete || best->square <= reach * reach)) {
            return *best->actor;
        }
        if (complete) {
            return {};
        }
    }
}

}  // namespace troupe::spatial
