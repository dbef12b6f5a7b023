#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/radar.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/proximity.hpp>

#include <algorithm>

namespace troupe {

void Entered::describe(MessageType<Entered>& type) {
    type.name("Entered")
        .doc("An actor has come within the radar's range.")
        .field("other", &Entered::other)
        .field("count", &Entered::count, {.doc = "How many are in range now"});
}

void Left::describe(MessageType<Left>& type) {
    type.name("Left")
        .doc("An actor has gone out of the radar's range, or has died.")
        .field("other", &Left::other)
        .field("count", &Left::count, {.doc = "How many are in range now"});
}

void Radar::describe(BehaviourType<Radar>& type) {
    type.name("Radar")
        .doc("Sends Entered and Left to its actor as other actors move into and out of range.")
        .needs<Hierarchy>()
        .needs<Proximity>()
        .phase(Phase::late)
        .parallel()
        .property("radius", &Radar::radius,
                  {.doc = "The range in metres, whatever the actor's scale", .min = 0})
        .property("tag", &Radar::tag, {.doc = "If set, only actors with this tag are detected"})
        .state("seen", &Radar::seen_,
               {.doc = "The actors in range, by id (oldest first within a lane)"})
        .state("nearest", &Radar::nearest_,
               {.doc = "The nearest actor in range, for a binding to read"})
        .sends<Entered, Left>();
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius"});
}

void Radar::update(float /*dt*/) {
    const glm::vec3 here = actor().get<Hierarchy>()->world_position();
    std::vector<Actor> near = world().subsystem<Proximity>().within(here, radius, tag);
    std::erase(near, actor());
    nearest_ = near.empty() ? Actor{} : near.front();

    const std::vector<Actor> before = std::exchange(seen_, near);
    std::sort(seen_.begin(), seen_.end());
    auto count = static_cast<std::uint32_t>(before.size());
    for (const Actor other : before) {
        if (!std::binary_search(seen_.begin(), seen_.end(), other)) {
            actor().send(Left{.other = other, .count = --count});
        }
    }
    for (const Actor other : near) {
        if (!std::binary_search(before.begin(), before.end(), other)) {
            actor().send(Entered{.other = other, .count = ++count});
        }
    }
}

}  // namespace troupe
