#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

namespace troupe::core {

Hooks::Scope::Scope(Engine& engine) : lane_{engine.main().here()} {
    lane_.callbacks().begin_deferral();
}

Hooks::Scope::~Scope() {
    lane_.callbacks().end_deferral();
}

void Hooks::report_exception() {
    engine_.log().report_exception("the listener of a hook threw");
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
        if (behaviour.enabled != Access::was_enabled(behaviour)) [[unlikely]] {
            switched.push_back(const_cast<Behaviour*>(&behaviour));
            Access::was_enabled(*switched.back()) = behaviour.enabled;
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
    sweep(input, created, destroyed, reparented, dormancy, before_types_change, after_types_change);
    for (auto& [name, watch] : enabled) {
        sweep(watch.second);
    }
    std::erase_if(enabled, [](const auto& entry) { return entry.second.second.empty(); });
}

}  // namespace troupe::core

namespace troupe::ext {
namespace {

/// Holds an `ExclusiveLock`, so that a caller in any lane can change `hooks`.
struct LockedHooks {
    explicit LockedHooks(World& world)
        : lock{world}, hooks{detail::Access::engine(world).hooks()} {}

    core::ExclusiveLock lock;
    core::Hooks& hooks;
};

}  // namespace

Connection on_step(World& world, StepStage stage, std::function<void()> listener) {
    return LockedHooks{world}
        .hooks.stages.at(static_cast<std::size_t>(stage))
        .connect(std::move(listener));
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
    return LockedHooks{world}.hooks.input.connect(std::move(listener));
}

Connection on_created(World& world, std::function<void(Actor)> listener) {
    return LockedHooks{world}.hooks.created.connect(std::move(listener));
}

Connection on_destroyed(World& world, std::function<void(Actor)> listener) {
    return LockedHooks{world}.hooks.destroyed.connect(std::move(listener));
}

Connection on_reparented(World& world, std::function<void(Actor)> listener) {
    return LockedHooks{world}.hooks.reparented.connect(std::move(listener));
}

Connection on_dormancy(World& world, std::function<void(Actor, bool)> listener) {
    return LockedHooks{world}.hooks.dormancy.connect(std::move(listener));
}

Connection before_types_change(World& world, std::function<void()> listener) {
    return LockedHooks{world}.hooks.before_types_change.connect(std::move(listener));
}

Connection after_types_change(World& world, std::function<void()> listener) {
    return LockedHooks{world}.hooks.after_types_change.connect(std::move(listener));
}

Connection on_enabled(World& world, const meta::BehaviourDescription& type,
                      std::function<void(Behaviour&)> listener) {
    const core::Type& watched = core::catalog_of(world).type(type);
    const LockedHooks locked{world};
    auto& [kept, signal] = locked.hooks.enabled[watched.name];
    kept = &watched;
    return signal.connect(std::move(listener));
}

void report_enabled_changes(World& world) {
    detail::Access::engine(world).hooks().report_enabled_changes();
}

}  // namespace troupe::ext
