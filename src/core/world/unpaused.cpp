#include "world/engine.hpp"

#include <troupe/core/ignore_pause.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/roles.hpp>

namespace troupe {

void IgnorePause::describe(BehaviourType<IgnorePause>& type) {
    type.name("IgnorePause")
        .doc("Keeps the updates and timers of its subtree running while the world is paused.");
    ext::set_authority(type, meta::Authority::everywhere);
}

bool IgnorePause::covers(Actor actor) {
    for (; actor; actor = actor.parent()) {
        if (const auto* found = actor.get<IgnorePause>(); found != nullptr && found->enabled) {
            return true;
        }
    }
    return false;
}

void core::Unpaused::begin_step(Engine& engine) {
    for (const IgnorePause* top : ext::behaviours_of<IgnorePause>(engine.world())) {
        if (top->enabled && !contains(top->actor())) {
            const std::vector<Actor> subtree = ext::subtree_of(top->actor());
            actors_.insert(subtree.begin(), subtree.end());
        }
    }
    if (empty()) {
        return;
    }
    for (Lane& lane : engine.lanes()) {
        lane.tickets().hasten([&](const TicketEntry& timer) {
            return contains(engine.lanes().actor(timer.owner)) ||
                   contains(engine.lanes().actor(timer.other));
        });
    }
}

}  // namespace troupe
