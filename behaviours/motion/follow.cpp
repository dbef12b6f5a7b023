#include "facing.hpp"

#include <troupe/behaviours/follow.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/ground_walker.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>

#include <algorithm>

namespace troupe {

void Arrived::describe(MessageType<Arrived>& type) {
    type.name("Arrived")
        .doc("The follower has caught up with its target.")
        .field("target", &Arrived::target);
}

void TargetLost::describe(MessageType<TargetLost>& type) {
    type.name("TargetLost")
        .doc("The follower's target was destroyed, and `target` has been cleared.");
}

void Follow::describe(BehaviourType<Follow>& type) {
    type.name("Follow")
        .doc("Moves its actor straight toward a target actor, and turns to face the target.")
        .needs<Hierarchy>()
        .property("target", &Follow::target,
                  {.doc = "The actor to follow; if null, the follower stands still"})
        .property("offset", &Follow::offset,
                  {.doc = "The destination's offset from the target, along the world's axes"})
        .property("speed", &Follow::speed,
                  {.doc = "Metres per second; at 0 the follower turns but does not move", .min = 0})
        .property("distance", &Follow::distance,
                  {.doc = "How far from the destination the follower stops, in metres", .min = 0})
        .property("face", &Follow::face,
                  {.doc = "Whether the follower turns its -Z toward the target"})
        .state("arrived", &Follow::arrived_,
               {.doc = "Whether the follower is within `distance` of its destination"})
        .sends<Arrived, TargetLost>();
}

void Follow::update(float dt) {
    if (!target) {
        arrived_ = false;
        if (!target.away() && std::exchange(target, Actor{}) != Actor{}) {
            actor().send(TargetLost{});
        }
        return;
    }
    auto& hierarchy = *actor().get<Hierarchy>();
    glm::vec3 goal = world().subsystem<Spatial>().world_matrix(target)[3];
    glm::vec3 here = hierarchy.world_position();
    glm::vec3 way = goal + offset - here;
    if (const auto* walker = ext::find<ext::GroundWalker>(actor());
        walker != nullptr && walker->is_walking()) {
        goal.y = here.y;
        way.y = 0;
    }
    // Without a small tolerance, rounding could leave the follower just short for ever.
    constexpr float near_enough = 1e-4F;
    const float left = glm::length(way) - distance;
    const float stride = std::min(left, speed * dt);
    if (left > near_enough && stride > 0) {
        here += glm::normalize(way) * stride;
        hierarchy.set_world_position(here);
    }
    if (face && glm::distance(goal, here) > near_enough) {
        hierarchy.set_world_rotation(facing(goal - here));
    }
    const bool was_there = std::exchange(arrived_, left - stride <= near_enough);
    if (arrived_ && !was_there) {
        actor().send(Arrived{.target = target});
    }
}

}  // namespace troupe
