#include "world/engine.hpp"

#include <troupe/core/ignore_pause.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>

namespace troupe {
namespace {

bool needs_time(Actor actor) {
    return ext::find<ext::NeedsTime>(actor) != nullptr;
}

}  // namespace

void IgnorePause::describe(BehaviourType<IgnorePause>& type) {
    type.name("IgnorePause")
        .doc("Keeps the updates and timers of its subtree running while the world is paused.");
    ext::set_authority(type, meta::Authority::everywhere);
}

bool IgnorePause::covers(Actor actor) {
    for (; actor && !needs_time(actor); actor = actor.parent()) {
        if (const auto* found = actor.get<IgnorePause>(); found != nullptr && found->enabled) {
            return true;
        }
    }
    return false;
}

void core::Unpaused::begin_step(Engine& engine) {
    for (const IgnorePause* top : ext::behaviours_of<IgnorePause>(engine.world())) {
        if (top->enabled && !contains(top->actor())) {
            static_cast<void>(ext::subtree_of(top->actor(), [this](Actor actor) {
                return !needs_time(actor) && actors_.insert(actor).second;
            }));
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
