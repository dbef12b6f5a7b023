// World's ways of spawning.

#include "core/alone.hpp"
#include "core/engine.hpp"

#include <algorithm>

namespace troupe {

using detail::Access;
using detail::Engine;
using detail::Lane;
using Prepare = std::function<void(Actor)>;

namespace {

detail::Tags sorted_tags(std::vector<std::string> tags) {
    if (tags.empty()) {
        return nullptr;
    }
    std::sort(tags.begin(), tags.end());
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return std::make_shared<const std::vector<std::string>>(std::move(tags));
}

/// A name is nearly always the lane's very own, which is quicker to see than its letters.
bool is_called(const Lane& lane, std::string_view name) {
    return name.data() == lane.name.data() || name == lane.name;
}

/// The name of the lane that it goes to.
std::string_view destination(Engine& engine, const SpawnOptions& options, std::string_view usual) {
    if (options.parent == Actor{}) {
        const Lane* acting = engine.acting();
        return !options.lane.empty() ? options.lane
               : !usual.empty()      ? usual
                                     : (acting != nullptr ? *acting : engine.main).name;
    }
    Lane* lane = detail::lane_of(options.parent);
    if (lane == nullptr || &lane->engine != &engine) {
        lane = &engine.main;
    }
    static_cast<void>(lane->parent_slot(options.parent));
    if (!options.lane.empty() && options.lane != lane->name) {
        throw Error{"a child is in its parent's lane, which is \"" + lane->name +
                    "\"; give a lane only to a root"};
    }
    return lane->name;
}

/// Makes an actor with `make`, and then does what every way of spawning shares.
template <class Make>
Actor spawn_here(Engine& engine, std::string_view lane, const SpawnOptions& options,
                 const Prepare& prepare, const Make& make) {
    Actor actor;
    try {
        const detail::Lifecycle::Hold hold{engine.main.here().lifecycle};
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
        detail::check_name(options.name);
    }
    const std::string_view lane = destination(engine, options, usual_lane);
    if (const Lane* acting = engine.acting(); acting == nullptr || is_called(*acting, lane)) {
        return spawn_here(engine, lane, options, prepare, make);
    }
    engine.when_alone([&engine, lane = std::string{lane}, options, prepare, make] {
        // Like a message to the dead, it comes to nothing if the parent has died meanwhile.
        if (options.parent || options.parent == Actor{}) {
            const detail::Alone alone{engine.world};
            spawn_here(engine, lane, options, prepare, make);
        }
    });
    return {};
}

}  // namespace

Actor World::spawn_types(std::span<const meta::BehaviourDescription* const> types,
                         const SpawnOptions& options, const Prepare& prepare) {
    Lane& here = engine_->main.here();
    if (here.last_recipe == nullptr ||
        !std::ranges::equal(types, here.last_spawned, std::equal_to{})) {
        thread_local std::vector<const detail::Type*> listed;
        listed.clear();
        for (const meta::BehaviourDescription* type : types) {
            listed.push_back(&engine_->catalog.type(*type));
        }
        here.last_recipe = &engine_->catalog.recipe(listed);
        here.last_spawned.assign(types.begin(), types.end());
    }
    const detail::Recipe& recipe = *here.last_recipe;
    const auto make = [this, &recipe](std::string_view name, const SpawnOptions& given) {
        Lane& lane = is_called(engine_->main, name) ? engine_->main : engine_->lane_named(name);
        return lane.actor(lane.lifecycle.create(recipe, lane.parent_slot(given.parent), given.name,
                                                sorted_tags(given.tags)));
    };
    return spawn_with(*engine_, options, {}, prepare, make);
}

Actor World::spawn(const Prefab& prefab, const SpawnOptions& options, const Prepare& prepare) {
    if (!prefab) {
        throw Error{"there is no prefab to spawn"};
    }
    const auto make = [this, prefab](std::string_view lane, const SpawnOptions& given) {
        detail::Assembly assembly{*this};
        const Actor actor = Access::source(prefab)->build(assembly, given, lane);
        assembly.finish();
        return actor;
    };
    return spawn_with(*engine_, options, Access::source(prefab)->lane(), prepare, make);
}

}  // namespace troupe
