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

ProximityIndex::ProximityIndex(const World& world, Space& space) : world_{world}, space_{space} {
    Transforms& transforms = space_.transforms;
    transforms.relocated.enable();
    for (std::uint32_t node = 1; node < transforms.size(); ++node) {
        if (const std::uint32_t slot = transforms.slot_at(node); slot != no_slot) {
            transforms.relocated.add(slot);
        }
    }
    space_.index = this;
    refresh(is_stepping(world_) ? Motion::Kind::glide : Motion::Kind::jump);
}

void ProximityIndex::refresh(Motion::Kind kind) {
    Transforms& transforms = space_.transforms;
    space_.motion.propagate(kind);
    for (const std::uint32_t slot : transforms.relocated.slots()) {
        if (transforms.has_pose(slot)) {
            const auto& [x, y, z] = transforms.world(transforms.node_of(slot)).rows;
            grid.put(slot, {x[3], y[3], z[3]});
            actors_.resize(std::max<std::size_t>(actors_.size(), slot + 1));
            actors_[slot] = actor_in_slot(space_.lane, slot);
        } else {
            grid.remove(slot);
        }
    }
    transforms.relocated.clear();
}

bool ProximityIndex::search(const Region& region, double reach, std::string_view tag) {
    if (!is_stepping(world_)) {
        refresh(Motion::Kind::jump);
    }
    found_.clear();
    const auto consider = [&](const PointGrid::Point& point) {
        const glm::dvec3 position{point.position};
        const double square = glm::dot(position - region.centre, position - region.centre);
        if (square <= region.radius * region.radius &&
            glm::all(glm::greaterThanEqual(position, region.low)) &&
            glm::all(glm::lessThanEqual(position, region.high))) {
            const Actor actor = actors_[point.slot];
            if (actor.alive() && (tag.empty() || actor.has_tag(tag))) {
                found_.emplace_back(square, actor);
            }
        }
    };
    if (const auto members =
            tag.empty() ? std::nullopt : few_tagged(space_.lane, tag, few_members)) {
        for (const Key key : *members) {
            if (const PointGrid::Point* point = grid.find(slot_of(key))) {
                consider(*point);
            }
        }
        return true;
    }
    return grid.each_near(glm::max(region.low, region.centre - reach),
                          glm::min(region.high, region.centre + reach), consider);
}

std::vector<Actor> ProximityIndex::within(const Region& region, std::string_view tag) {
    search(region, region.radius, tag);
    std::sort(found_.begin(), found_.end());
    std::vector<Actor> actors;
    actors.reserve(found_.size());
    for (const Found& found : found_) {
        actors.push_back(found.second);
    }
    return actors;
}

Actor ProximityIndex::nearest(const Region& region, std::string_view tag) {
    const glm::dvec3 corner = glm::max(region.high - region.centre, region.centre - region.low);
    const double farthest = std::min(region.radius, glm::length(corner));
    for (double reach = std::min<double>(grid.cell_size() / 2, farthest);; reach *= 2) {
        const bool complete = search(region, std::min(reach, farthest), tag) || reach >= farthest;
        const auto best = std::min_element(found_.begin(), found_.end());
        if (best != found_.end() && (complete || best->first <= reach * reach)) {
            return best->second;
        }
        if (complete) {
            return {};
        }
    }
}

}  // namespace troupe::detail
