#include "frame_poses.hpp"

#include <troupe/ext/actors.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::visuals {
namespace {

/// The latched actor that decides where this one is drawn, or null.
Actor latch_over(Actor actor, const std::map<Actor, ext::Latch>& latches) {
    while (actor && !latches.contains(actor)) {
        actor = actor.parent();
    }
    return actor;
}

/// How many latches must be placed before this one. A cycle of latches is broken at an arbitrary
/// point.
std::size_t depth_of(Actor actor, const std::map<Actor, ext::Latch>& latches) {
    std::size_t depth = 0;
    while (actor && depth <= latches.size()) {
        actor = latch_over(latches.at(actor).anchor, latches);
        ++depth;
    }
    return depth;
}

}  // namespace

void FramePoses::begin_frame(float blend, const std::map<Actor, ext::Latch>& latches) {
    blend_ = blend;

    changes_.clear();
    if (latches.empty() && latched_.empty()) {
        return;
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
}

glm::mat4 FramePoses::matrix(Actor actor, const ext::LaneView& lane) const {
    if (!latched_.empty()) {
        return matrix(actor);
    }
    const std::uint32_t index = ext::index_of(actor);
    ext::LaneView::Pose pose;
    lane.drawn_poses({&index, 1}, blend_, &pose);
    return pose.world;
}

glm::mat4 FramePoses::matrix(Actor actor) const {
    if (!latched_.empty()) {
        if (const auto found = latched_.find(actor); found != latched_.end()) {
            return found->second;
        }
    }
    return ext::drawn_matrix(world_, actor, blend_);
}

void FramePoses::place_subtree(Actor root, const std::map<Actor, ext::Latch>& latches) {
    const ext::Latch& latch = latches.at(root);
    const glm::dmat4 from{ext::drawn_matrix(world_, latch.local ? root : latch.anchor, 1)};
    const glm::dmat4 to{matrix(latch.anchor) * latch.local.value_or(glm::mat4{1})};
    // A singular matrix cannot be inverted, so the subtree then stays where the step left it.
    const glm::dmat4 shift =
        std::isnormal(glm::determinant(from)) ? to * glm::inverse(from) : glm::dmat4{1};

    const auto is_own = [&](Actor actor) { return actor == root || !latches.contains(actor); };
    for (const Actor actor : ext::subtree_of(root, is_own)) {
        if (is_own(actor)) {
            latched_[actor] = glm::mat4{shift * glm::dmat4{ext::drawn_matrix(world_, actor, 1)}};
        }
    }
}

}  // namespace troupe::visuals
