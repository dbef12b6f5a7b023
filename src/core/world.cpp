#include "core/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe {

using detail::Access;
using detail::Engine;
using detail::Lifecycle;

namespace {

detail::Tags sorted_tags(std::vector<std::string> tags) {
    if (tags.empty()) {
        return nullptr;
    }
    std::sort(tags.begin(), tags.end());
    tags.erase(std::unique(tags.begin(), tags.end()), tags.end());
    return std::make_shared<const std::vector<std::string>>(std::move(tags));
}

/// Makes an actor with `make`, and then does what every way of spawning shares.
template <class Make>
Actor spawn_with(Engine& engine, const SpawnOptions& options,
                 const std::function<void(Actor)>& prepare, Make make) {
    if (!options.name.empty()) {
        detail::check_name(options.name);
    }
    Actor actor;
    try {
        const Lifecycle::Hold hold{engine.main.lifecycle};
        actor = make();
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

}  // namespace

World::World(const Registry& registry, WorldOptions options)
    : engine_{std::make_unique<Engine>(*this, registry, std::move(options))} {}

World::~World() {
    engine_->close();
}

Actor World::spawn_types(std::span<const meta::BehaviourDescription* const> types,
                         const SpawnOptions& options, const std::function<void(Actor)>& prepare) {
    detail::Lane& lane = engine_->main;
    std::vector<const detail::Type*>& listed = lane.listed;
    listed.clear();
    for (const meta::BehaviourDescription* type : types) {
        listed.push_back(&engine_->catalog.type(*type));
    }
    const detail::Recipe& recipe = engine_->catalog.recipe(listed);
    return spawn_with(*engine_, options, prepare, [&] {
        return lane.actor(lane.lifecycle.create(recipe, lane.parent_slot(options.parent),
                                                options.name, sorted_tags(options.tags)));
    });
}

Actor World::spawn(const Prefab& prefab, const SpawnOptions& options,
                   const std::function<void(Actor)>& prepare) {
    if (!prefab) {
        throw Error{"there is no prefab to spawn"};
    }
    return spawn_with(*engine_, options, prepare, [&] {
        detail::Assembly assembly{*this};
        const Actor actor = Access::source(prefab)->build(assembly, options);
        assembly.finish();
        return actor;
    });
}

Actor World::find(std::string_view path) const {
    return detail::follow_path(engine_->main, detail::no_slot, path);
}

std::vector<Actor> World::roots() const {
    return engine_->main.children(detail::no_slot);
}

void World::send_to_all(const meta::MessageDescription& type, const void* message,
                        std::optional<std::string_view> tag) {
    detail::Lane& lane = engine_->main;
    lane.router.enqueue(tag ? detail::Errand::tagged : detail::Errand::everyone,
                        tag ? lane.tags.number(*tag) : 0, lane.lifecycle.current(), type, message);
}

void World::post(Actor actor, AnyMessage message) {
    engine_->inbox.post(actor, std::move(message));
}

void World::run_in_background(std::function<AnyMessage()> work, Actor reply_to) {
    // Its reply could come in the next step at the earliest, so the last recorded step's work runs.
    if (engine_->clock.steps >= engine_->replay_end) {
        engine_->inbox.background(std::move(work), reply_to);
    }
}

bool World::replaying() const {
    return engine_->replaying();
}

AnyMessage World::message(std::string_view name, const Value& with) const {
    const meta::MessageDescription& type = engine_->catalog.message(name);
    Value checked = with;
    detail::CodeSource source{*engine_};
    const bool has_paths = detail::check_fields(type, checked, source).references;
    AnyMessage made{type};
    // Any actor will do as the origin of a path from the root.
    const std::uint32_t root = has_paths ? engine_->main.actors.first_child(detail::no_slot) : 0;
    detail::write_fields(
        type, made.data(), checked,
        root == detail::no_slot ? Actor{} : detail::actor_in_slot(engine_->main.anchor, root));
    return made;
}

void World::step() {
    engine_->step();
}

std::uint64_t World::advance(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw Error{fmt::format("cannot advance by {} seconds; give 0 or more", seconds)};
    }
    // So that sixty times 1/60.0F of a second are sixty steps, whichever way they round.
    constexpr double slack = 1e-6;
    detail::Clock& clock = engine_->clock;
    std::uint64_t steps = 0;
    for (clock.owed += seconds * clock.steps_per_second; clock.owed >= 1 - slack; ++steps) {
        clock.owed -= 1;
        step();
    }
    return steps;
}

float World::blend() const {
    return static_cast<float>(std::clamp(engine_->clock.owed, 0.0, 1.0));
}

void World::frame(const Frame& frame) {
    engine_->frame(frame);
}

void World::pause(bool paused) {
    engine_->clock.paused = paused;
}

bool World::paused() const {
    return engine_->clock.paused;
}

void World::quit() {
    engine_->quitting = true;
}

bool World::quitting() const {
    return engine_->quitting;
}

std::uint64_t World::steps() const {
    return engine_->clock.steps;
}

double World::time() const {
    return engine_->clock.time();
}

double World::steps_per_second() const {
    return engine_->clock.steps_per_second;
}

Random& World::random() {
    return engine_->main.random;
}

std::uint64_t World::hash() const {
    return detail::hash_world(*engine_);
}

Behaviour& World::subsystem_of(const meta::BehaviourDescription& type) {
    if (!type.subsystem) {
        throw Error{fmt::format("{} is a behaviour, not a subsystem", type.name)};
    }
    const detail::Type& registered = engine_->catalog.type(type);
    Subsystem* started = engine_->started(registered).subsystem;
    return started != nullptr ? *started : detail::start_subsystem(*this, registered);
}

void World::log(Severity severity, std::string_view text) {
    engine_->log(severity, text);
}

Statistics World::statistics() const {
    return {.actors = engine_->main.lifecycle.living(),
            .dropped = engine_->main.router.dropped(),
            .warnings = engine_->warnings,
            .errors = engine_->errors};
}

const Limits& World::limits() const {
    return engine_->options.limits;
}

}  // namespace troupe
