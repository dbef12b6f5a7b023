#include <troupe/behaviours/cool_down.hpp>
#include <troupe/core/world.hpp>

namespace troupe {

void CoolDown::describe(BehaviourType<CoolDown>& type) {
    type.name("CoolDown")
        .doc("Blocks any Fire message that comes too soon after a shot.")
        .needs<Weapon>()
        .property("seconds", &CoolDown::seconds,
                  {.doc = "The minimum time between shots, in seconds", .min = 0})
        .state("ready_at", &CoolDown::ready_at_,
               {.doc = "The world time from which the next shot is allowed, in seconds"})
        .wraps<&CoolDown::fire>();
}

void CoolDown::fire(Fire& shot, Next<Fire> next) {
    // 0.2F is slightly more than twelve steps of 1/60 s, and must not round up to thirteen.
    constexpr double all_but_rounding = 1 - 1e-6;
    if (world().time() >= ready_at_ && next(shot)) {
        ready_at_ = world().time() + (seconds * all_but_rounding);
    }
}

}  // namespace troupe
