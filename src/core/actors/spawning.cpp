#include "actors/spawning.hpp"

#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

#include <algorithm>

namespace troupe::core {

namespace {

Tags sorted_tags(std::vector<std::string> tags) {
    if (tags.empty()) {
        return nullptr;
    }
    std::sort(tags.begin(), tags.end());
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return std::make_shared<const std::vector<std::string>>(std::move(tags));
}

/// The name nearly always points to the lane's own string, so comparing pointers is quicker.
bool has_name(Lane& lane, std::string_view name) {
    return name.data() == lane.name().data() || name == lane.name();
}

/// The name of the lane that the new actor goes to.
std::string_view destination(Engine& engine, const SpawnOptions& options, std::string_view usual) {
    if (options.parent == Actor{}) {
        Lane* acting = engine.lanes().acting();
        return !options.lane.empty() ? options.lane
               : !usual.empty()      ? usual
                                     : (acting != nullptr ? *acting : engine.main()).name();
    }
    Lane* lane = lane_of(options.parent);
    if (lane == nullptr || &lane->engine() != &engine) {
        lane = &engine.main();
    }
    static_cast<void>(lane->parent_slot(options.parent));
    if (!options.lane.empty() && options.lane != lane->name()) {
        throw Error{"a child is in its parent's lane, which is \"" + lane->name() +
                    "\"; give a lane only to a root"};
    }
    return lane->name();
}

/// Makes an actor with `make`, and then does the steps that are common to every kind of spawn.
template <class Make>
Actor spawn_here(Engine& engine, std::string_view lane, const SpawnOptions& options,
                 const Prepare& prepare, const Make& make) {
    Actor actor;
    try {
        const Callbacks::Deferral deferral{engine.main().here().callbacks()};
        actor = make(lane, options);
        if (options.position) {
            actor.set("position", *options.position);
        }
        if (options.rotation) {
            actor.set("rotation", *options.rotation);
        }
        if (prepare) {
            prepare(actor);
        }
    } catch (...) {
        actor.destroy();
        throw;
    }
    engine.conclude();
    return actor;
}

template <class Make>
Actor spawn_with(Engine& engine, const SpawnOptions& options, std::string_view usual_lane,
                 const Prepare& prepare, const Make& make) {
    if (!options.name.empty()) {
        check_name(options.name);
    }
    const std::string_view lane = destination(engine, options, usual_lane);
    if (Lane* acting = engine.lanes().acting(); acting == nullptr || has_name(*acting, lane)) {
        return spawn_here(engine, lane, options, prepare, make);
    }
    engine.lanes().run_exclusively([&engine, lane = std::string{lane}, options, prepare, make] {
        // Like a message to a dead actor, the spawn is dropped if the parent has died meanwhile.
        if (options.parent || options.parent == Actor{}) {
            const ExclusiveLock lock{engine.world()};
            spawn_here(engine, lane, options, prepare, make);
        }
    });
    return {};
}

}  // namespace

Actor spawn(Engine& engine, std::span<const meta::BehaviourDescription* const> types,
            const SpawnOptions& options, const Prepare& prepare) {
    const Recipe& recipe = engine.main().here().composer().recipe_for(types);
    const auto make = [&engine, &recipe](std::string_view name, const SpawnOptions& given) {
        Lane& lane = has_name(engine.main(), name) ? engine.main() : engine.lanes().named(name);
        return lane.actor(lane.composer().create(recipe, lane.parent_slot(given.parent), given.name,
                                                 sorted_tags(given.tags)));
    };
    return spawn_with(engine, options, {}, prepare, make);
}

Actor spawn(Engine& engine, const Prefab& prefab, const SpawnOptions& options,
            const Prepare& prepare) {
    if (!prefab) {
        throw Error{"there is no prefab to spawn"};
    }
    const auto make = [&engine, prefab](std::string_view lane, const SpawnOptions& given) {
        ActorBatch batch{engine.world()};
        const Actor actor = Access::source(prefab)->build(batch, given, lane);
        batch.finish();
        return actor;
    };
    return spawn_with(engine, options, Access::source(prefab)->lane(), prepare, make);
}

}  // namespace troupe::core
