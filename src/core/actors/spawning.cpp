#include "actors/spawning.hpp"

#include "core/exclusive_lock.hpp"
#include "world/engine.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace troupe::core {

namespace {

Tags sorted_tags(const std::vector<std::string>& given) {
    if (given.empty()) {
        return nullptr;
    }
    std::vector<std::string> tags = given;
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

void refuse_spawn_in_slice() {
    if (running_slice != nullptr) [[unlikely]] {
        running_slice->refuse("spawn");
    }
}

/// Runs `make`, and then starts what it has made. If it throws, `undo` destroys that first.
void make_and_start(Engine& engine, const auto& make, const auto& undo) {
    try {
        const Callbacks::Deferral deferral{engine.main().here().callbacks()};
        try {
            make();
        } catch (...) {
            undo();
            throw;
        }
    } catch (...) {
        // What a `prepare` did to other actors stands, and must settle.
        engine.conclude();
        throw;
    }
    engine.conclude();
}

/// Makes an actor with `make`, and then does the steps that are common to every kind of spawn.
template <class Make>
Actor spawn_here(Engine& engine, const Prepare& prepare, const Make& make) {
    Actor actor;
    make_and_start(
        engine,
        [&] {
            make(actor);
            if (prepare) {
                prepare(actor);
            }
        },
        [&actor] { actor.destroy(); });
    return actor;
}

/// Calls `spawn(lane, options, prepare)` now, and returns its result. For another lane than the
/// caller's, it does that at the exchange instead.
template <class Spawn>
auto spawn_with(Engine& engine, const SpawnOptions& options, std::string_view usual_lane,
                const auto& prepare, const Spawn& spawn) -> decltype(spawn({}, options, prepare)) {
    refuse_spawn_in_slice();
    if (!options.name.empty()) {
        check_name(options.name);
    }
    const std::string_view lane = destination(engine, options, usual_lane);
    if (Lane* acting = engine.lanes().acting(); acting == nullptr || has_name(*acting, lane)) {
        return spawn(lane, options, prepare);
    }
    engine.lanes().run_exclusively([&engine, lane = std::string{lane}, options, prepare, spawn] {
        // Like a message to a dead actor, the spawn is dropped if the parent has died meanwhile.
        if (options.parent || options.parent == Actor{}) {
            const ExclusiveLock lock{engine.world()};
            spawn(lane, options, prepare);
        }
    });
    return {};
}

const PrefabSource& source_of(const Prefab& prefab) {
    if (!prefab) {
        throw Error{"there is no prefab to spawn"};
    }
    return *Access::source(prefab);
}

std::vector<Actor> spawn_many_here(Engine& engine, const Prefab& prefab, std::size_t count,
                                   std::string_view lane, const SpawnOptions& options,
                                   const PrepareEach& prepare) {
    std::vector<Actor> made(count);
    const auto make = [&] {
        ActorBatch batch{engine.world()};
        source_of(prefab).build(batch, made, options, lane);
        // A batch cannot take back what `prepare` may do, such as adopting an older actor.
        batch.finish();
        for (std::size_t index = 0; prepare && index < count; ++index) {
            if (made[index]) {
                prepare(made[index], index);
            }
        }
    };
    make_and_start(engine, make, [&made] { std::ranges::for_each(made, &Actor::destroy); });
    return made;
}

}  // namespace

Actor spawn(Engine& engine, std::span<const meta::BehaviourDescription* const> types,
            const SpawnOptions& options, const Prepare& prepare) {
    refuse_spawn_in_slice();
    const Recipe& recipe = engine.main().here().composer().recipe_for(types);
    // In a world of one lane, most spawns have nothing to check but their parent.
    if (Lane& lane = engine.main(); lane.mode() == Mode::single && options.lane.empty() &&
                                    options.name.empty() && options.tags.empty()) [[likely]] {
        const std::uint32_t parent = lane.parent_slot(options.parent);
        return spawn_here(engine, prepare, [&](Actor& made) {
            made = lane.actor(lane.composer().create(recipe, parent, {}, {}));
            write_pose(made, options);
        });
    }
    return spawn_with(
        engine, options, {}, prepare,
        [&engine, &recipe](std::string_view name, const SpawnOptions& given, const Prepare& then) {
            return spawn_here(engine, then, [&](Actor& made) {
                Lane& lane =
                    has_name(engine.main(), name) ? engine.main() : engine.lanes().named(name);
                const std::uint32_t parent =
                    given.parent == Actor{} ? no_slot : slot_of(given.parent);
                made = lane.actor(
                    lane.composer().create(recipe, parent, given.name, sorted_tags(given.tags)));
                write_pose(made, given);
            });
        });
}

Actor spawn(Engine& engine, const Prefab& prefab, const SpawnOptions& options,
            const Prepare& prepare) {
    return spawn_with(
        engine, options, source_of(prefab).lane(), prepare,
        [&engine, prefab](std::string_view lane, const SpawnOptions& given, const Prepare& then) {
            return spawn_here(engine, then, [&](Actor& made) {
                ActorBatch batch{engine.world()};
                source_of(prefab).build(batch, {&made, 1}, given, lane);
                batch.finish();
            });
        });
}

std::vector<Actor> spawn_many(Engine& engine, const Prefab& prefab, std::size_t count,
                              const SpawnOptions& options, const PrepareEach& prepare) {
    if (const std::uint64_t most = std::uint64_t{1} << slot_bits; count >= most) {
        throw Error{
            fmt::format("cannot spawn {} actors; a lane holds at most {}", count, most - 1)};
    }
    return spawn_with(engine, options, source_of(prefab).lane(), prepare,
                      [&engine, prefab, count](std::string_view lane, const SpawnOptions& given,
                                               const PrepareEach& then) {
                          return spawn_many_here(engine, prefab, count, lane, given, then);
                      });
}

}  // namespace troupe::core
