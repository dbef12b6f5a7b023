#include "messaging/sharing.hpp"
#include "world/engine.hpp"

#include <algorithm>
#include <utility>

namespace troupe::core {
namespace {

thread_local Cause cause_on_this_thread = Cause::unknown;

/// A host reports an effect that a client asked for within this time, over any playable link.
constexpr double longest_echo = 0.5;

bool is_recent(const World& world, std::uint64_t step) {
    return static_cast<double>(world.steps() - step) <= longest_echo * world.steps_per_second();
}

}  // namespace

}  // namespace troupe::core

namespace troupe::ext {

CauseScope::CauseScope(Cause cause) : outer_{std::exchange(core::cause_on_this_thread, cause)} {}

CauseScope::~CauseScope() {
    core::cause_on_this_thread = outer_;
}

void set_sharing_policy(World& world, SharingPolicy* policy) {
    detail::Access::engine(world).sharing().set_policy(policy);
}

bool is_replica(const World& world, Actor actor) {
    const core::Sharing& sharing = detail::Access::engine(world).sharing();
    return sharing.is_client() && sharing.policy().is_replica(actor);
}

bool leaves_loading_to_host(const World& world) {
    const core::Sharing& sharing = detail::Access::engine(world).sharing();
    return sharing.is_client() && sharing.policy().leaves_loading_to_host();
}

std::vector<Actor> stand_ins(const World& world, Actor region, Actor target) {
    const core::Sharing& sharing = detail::Access::engine(world).sharing();
    return sharing.has_policy() ? sharing.policy().stand_ins(region, target) : std::vector<Actor>{};
}

bool is_replicated(const World& world, Actor actor) {
    const core::Sharing& sharing = detail::Access::engine(world).sharing();
    return sharing.has_policy() && sharing.policy().is_replicated(actor);
}

bool runs_elsewhere(const Behaviour& behaviour) {
    const core::Sharing& sharing = detail::Access::engine(behaviour.world()).sharing();
    return !behaviour.enabled && sharing.has_policy() && sharing.policy().runs_elsewhere(behaviour);
}

Arrival arrival(const World& world) {
    const core::Sharing& sharing = detail::Access::engine(world).sharing();
    return sharing.is_client() ? sharing.policy().arrival() : Arrival::local;
}

void EffectCount::add(const World& world, std::uint64_t count) {
    if (detail::Access::engine(world).sharing().is_client()) {
        ahead_ = count + (core::is_recent(world, ahead_in_) ? ahead_ : 0);
        ahead_in_ = world.steps();
    } else {
        total_ += count;
    }
}

std::uint64_t EffectCount::take(const World& world, std::uint64_t total) {
    const std::uint64_t before = std::exchange(total_, total);
    if (arrival(world) != Arrival::news || total < before) {
        return 0;
    }
    const std::uint64_t shown =
        core::is_recent(world, ahead_in_) ? std::min(ahead_, total - before) : 0;
    ahead_ -= shown;
    return total - before - shown;
}

Cause running_cause() {
    return core::cause_on_this_thread;
}

}  // namespace troupe::ext
