#include "frame_poses.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::detail {
namespace {

/// The latched actor that decides where this one is drawn, or null.
Actor latch_over(Actor actor, const std::map<Actor, Latch>& latches) {
    while (actor && !latches.contains(actor)) {
        actor = actor.parent();
    }
    return actor;
}

/// How many latches must be placed before this one. A ring of them is cut anywhere.
std::size_t depth_of(Actor actor, const std::map<Actor, Latch>& latches) {
    std::size_t depth = 0;
    while (actor && depth <= latches.size()) {
        actor = latch_over(latches.at(actor).anchor, latches);
        ++depth;
    }
    return depth;
}

}  // namespace

std::span<const LaneChanges> FramePoses::begin_frame(float blend,
                                                     const std::map<Actor, Latch>& latches) {
    blend_ = blend;
    const std::span<const LaneChanges> by_lane = between_.take_changes();
    changes_.clear();
    if (latches.empty() && latched_.empty()) {
        return by_lane;
    }
    const auto before = std::exchange(latched_, {});
    std::multimap<std::size_t, Actor> order;
    for (const auto& [actor, latch] : latches) {
        order.emplace(depth_of(actor, latches), actor);
    }
    for (const auto& [depth, actor] : order) {
        place_subtree(actor, latches);
    }

    for (const auto& [actor, matrix] : latched_) {
        if (actor) {
            changes_.push_back(actor);
        }
    }
    for (const auto& [actor, matrix] : before) {
        if (actor && !latched_.contains(actor)) {
            changes_.push_back(actor);
        }
    }
    return by_lane;
}

glm::mat4 FramePoses::matrix(Actor actor) const {
    if (!latched_.empty()) {
        if (const auto found = latched_.find(actor); found != latched_.end()) {
            return found->second;
        }
    }
    return between_.matrix(actor, blend_);
}

void FramePoses::place_subtree(Actor root, const std::map<Actor, Latch>& latches) {
    const Latch& latch = latches.at(root);
    const glm::dmat4 from{between_.matrix(latch.local ? root : latch.anchor, 1)};
    const glm::dmat4 to{matrix(latch.anchor) * latch.local.value_or(glm::mat4{1})};
    // What is scaled to nothing cannot be carried anywhere, and stays where the step left it.
    const glm::dmat4 shift =
        std::isnormal(glm::determinant(from)) ? to * glm::inverse(from) : glm::dmat4{1};

    for (std::vector<Actor> waiting{root}; !waiting.empty();) {
        const Actor actor = waiting.back();
        waiting.pop_back();
        latched_[actor] = glm::mat4{shift * glm::dmat4{between_.matrix(actor, 1)}};
        for (const Actor child : actor.children()) {
            if (!latches.contains(child)) {
                waiting.push_back(child);
            }
        }
    }
}

}  // namespace troupe::detail
