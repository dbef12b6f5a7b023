#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe::core {

Hooks::Scope::Scope(Engine& engine) : lane_{engine.main().here()} {
    lane_.callbacks().begin_deferral();
}

Hooks::Scope::~Scope() {
    lane_.callbacks().end_deferral();
}

void Hooks::report_exception(const std::string& label, Actor actor) {
    const std::string path = actor == Actor{} ? "" : actor.path();
    engine_.log().report_exception(
        fmt::format("{}{}{} threw", path, path.empty() ? "" : ": ", label));
}

void Hooks::reach(ext::StepStage stage) {
    if (const Signal<>& signal = stages.at(static_cast<std::size_t>(stage)); !signal.empty()) {
        emit(signal);
        engine_.main().lifecycle().settle();
        engine_.exchange().mark_snapshots_stale();
    }
}

void Hooks::report_enabled_changes() {
    std::vector<Behaviour*> switched;
    const auto look_at = [&switched](const Behaviour& behaviour) {
        if (behaviour.enabled == Access::bits(behaviour).is(BehaviourBits::was_disabled))
            [[unlikely]] {
            switched.push_back(const_cast<Behaviour*>(&behaviour));
            Access::bits(*switched.back()).set(BehaviourBits::was_disabled, !behaviour.enabled);
        }
    };
    for (const auto& [name, watch] : enabled) {
        for (const Type* type : watch.first->subtypes) {
            for (Lane& lane : engine_.lanes()) {
                lane.pool(*type).each(look_at);
            }
        }
    }
    if (switched.empty()) {
        return;
    }
    // A pool's order may differ after a save, but the order of the ids does not.
    std::ranges::stable_sort(switched, {}, &Behaviour::actor);
    {
        const Scope scope{engine_};
        for (Behaviour* behaviour : switched) {
            for (const auto& [name, watch] : enabled) {
                if (engine_.catalog().type_of(*behaviour).is(*watch.first)) {
                    emit(watch.second, *behaviour);
                }
            }
        }
    }
    engine_.main().lifecycle().settle();
}

void Hooks::forget_disconnected() {
    const auto sweep = [](auto&... signals) { (signals.forget_disconnected(), ...); };
    std::apply(sweep, stages);
    sweep(input, created, destroyed, reparented, relabelled, dormancy, before_types_change,
          after_types_change);
    for (auto& [name, watch] : enabled) {
        sweep(watch.second);
    }
    std::erase_if(enabled, [](const auto& entry) { return entry.second.second.empty(); });
}

}  // namespace troupe::core

namespace troupe::ext {
namespace {

/// Connects to the signal that `pick` chooses. The lock lets a caller in any lane do that.
template <class Listener>
Connection connect(World& world, const char* hook, const auto& pick, Listener listener) {
    core::Engine& engine = detail::Access::engine(world);
    const Behaviour* caller = engine.main().here().callbacks().activity().progress.current;
    std::string label = fmt::format("a listener of {}", hook);
    if (caller != nullptr) {
        const core::Type& type = engine.catalog().type_of(*caller);
        label +=
            fmt::format(" that {}{} connected", type.description->subsystem ? "@" : "", type.name);
    }
    const core::ExclusiveLock lock{world};
    return std::invoke(pick, engine.hooks()).connect(std::move(listener), std::move(label));
}

}  // namespace

Connection on_step(World& world, StepStage stage, std::function<void()> listener) {
    const auto of_stage = [stage](core::Hooks& hooks) -> auto& {
        return hooks.stages.at(static_cast<std::size_t>(stage));
    };
    return connect(world, "on_step", of_stage, std::move(listener));
}

Connection on_step(Subsystem& owner, StepStage stage, std::function<void()> listener) {
    return on_step(owner.world(), stage, [&owner, listener = std::move(listener)] {
        if (owner.enabled) {
            detail::Access::engine(owner.world())
                .main()
                .callbacks()
                .run(owner, "hook", {}, std::cref(listener));
        }
    });
}

Connection on_input(World& world, std::function<void(Actor, const AnyMessage&)> listener) {
    return connect(world, "on_input", &core::Hooks::input, std::move(listener));
}

Connection on_created(World& world, std::function<void(Actor, bool)> listener) {
    return connect(world, "on_created", &core::Hooks::created, std::move(listener));
}

Connection on_destroyed(World& world, std::function<void(Actor)> listener) {
    return connect(world, "on_destroyed", &core::Hooks::destroyed, std::move(listener));
}

Connection on_reparented(World& world, std::function<void(Actor)> listener) {
    return connect(world, "on_reparented", &core::Hooks::reparented, std::move(listener));
}

Connection on_relabelled(World& world, std::function<void(Actor)> listener) {
    return connect(world, "on_relabelled", &core::Hooks::relabelled, std::move(listener));
}

Connection on_dormancy(World& world, std::function<void(Actor, bool)> listener) {
    return connect(world, "on_dormancy", &core::Hooks::dormancy, std::move(listener));
}

Connection before_types_change(World& world, std::function<void()> listener) {
    return connect(world, "before_types_change", &core::Hooks::before_types_change,
                   std::move(listener));
}

Connection after_types_change(World& world, std::function<void()> listener) {
    return connect(world, "after_types_change", &core::Hooks::after_types_change,
                   std::move(listener));
}

Connection on_enabled(World& world, const meta::BehaviourDescription& type,
                      std::function<void(Behaviour&)> listener) {
    const core::Type& watched = core::catalog_of(world).type(type);
    const auto of_type = [&watched](core::Hooks& hooks) -> auto& {
        auto& [kept, signal] = hooks.enabled[watched.name];
        kept = &watched;
        return signal;
    };
    return connect(world, "on_enabled", of_type, std::move(listener));
}

void report_enabled_changes(World& world) {
    detail::Access::engine(world).hooks().report_enabled_changes();
}

}  // namespace troupe::ext
