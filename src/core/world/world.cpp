#include "actors/spawning.hpp"
#include "core/exclusive_lock.hpp"
#include "core/hash.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe {

using core::Engine;
using core::Lane;

World::World(const Registry& registry, WorldOptions options)
    : engine_{std::make_unique<Engine>(*this, registry, std::move(options))} {}

World::~World() {
    engine_->close();
}

Actor World::spawn_types(std::span<const meta::BehaviourDescription* const> types,
                         const SpawnOptions& options, const std::function<void(Actor)>& prepare) {
    return core::spawn(*engine_, types, options, prepare);
}

Actor World::spawn(const Prefab& prefab, const SpawnOptions& options,
                   const std::function<void(Actor)>& prepare) {
    return core::spawn(*engine_, prefab, options, prepare);
}

std::vector<Actor> World::spawn_many(const Prefab& prefab, std::size_t count,
                                     const SpawnOptions& options,
                                     const std::function<void(Actor, std::size_t)>& prepare) {
    return core::spawn_many(*engine_, prefab, count, options, prepare);
}

Actor World::find(std::string_view path) const {
    return core::follow_path(*engine_, {}, path);
}

std::vector<Actor> World::roots() const {
    std::vector<Actor> all;
    {
        const core::ExclusiveLock lock{*this};
        for (Lane& lane : engine_->lanes()) {
            const std::vector<Actor> own = lane.children(core::no_slot);
            all.insert(all.end(), own.begin(), own.end());
        }
    }
    // A lane sees only what the others have published.
    std::erase_if(all, [](Actor root) { return !root; });
    return all;
}

void World::send_to_all(const meta::MessageDescription& type, const void* message,
                        std::optional<std::string_view> tag) {
    const detail::Address sender = engine_->main().here().callbacks().current();
    const detail::Key number = tag ? engine_->tag_names().number(*tag) : 0;
    for (Lane& lane : engine_->lanes()) {
        const auto kind = tag ? detail::EntryKind::tagged : detail::EntryKind::everyone;
        if (core::running_slice == nullptr) {
            lane.enqueue(kind, number, sender, type, message);
        } else if (AnyMessage copy{type, message};
                   detail::Envelope* entry =
                       core::running_slice->enqueue(lane, kind, number, type)) {
            core::MessageQueue::fill(*entry, copy.data());
        }
    }
}

void World::post(Actor actor, AnyMessage message) {
    if (Lane* lane =
            core::running_slice != nullptr ? core::running_slice->lane : core::running_lane;
        lane != nullptr && &lane->engine() == engine_.get()) {
        // Posts are queued in lane order, rather than in the order in which the threads ran.
        engine_->lanes().run_exclusively(
            [this, actor, kept = std::move(message)] { post(actor, kept); });
    } else {
        engine_->inbox().post(actor, std::move(message));
    }
}

void World::run_in_background(std::function<AnyMessage()> work, Actor reply_to) {
    // A reply arrives in the next step at the earliest, so work from the last recorded step must
    // run.
    if (engine_->clock().steps >= engine_->stepper().replay_end()) {
        engine_->inbox().background(std::move(work), reply_to, engine_->clock().steps);
    }
}

bool World::replaying() const {
    return engine_->stepper().replaying();
}

AnyMessage World::message(std::string_view name, const Value& with) const {
    const meta::MessageDescription& type = engine_->catalog().message(name);
    Value checked = with;
    core::CodeSource source{*this};
    const bool has_paths = ext::check_fields(type, checked, source).references;
    AnyMessage made{type};
    // Any actor will do as the origin of a path from the root.
    Actor origin;
    for (Lane& lane : engine_->lanes()) {
        if (has_paths && !origin && !lane.hidden() &&
            lane.actors().first_child(core::no_slot) != core::no_slot) {
            origin = core::actor_in_slot(lane.home(), lane.actors().first_child(core::no_slot));
        }
    }
    ext::write_fields(type, made.data(), checked, origin);
    return made;
}

void World::step() {
    engine_->stepper().step();
}

std::uint64_t World::advance(double seconds) {
    if (!std::isfinite(seconds) || seconds < 0) {
        throw Error{fmt::format("cannot advance by {} seconds; give 0 or more", seconds)};
    }
    // The slack makes sixty times 1/60.0F of a second come to sixty steps, whichever way they
    // round.
    constexpr double slack = 1e-6;
    core::Clock& clock = engine_->clock();
    std::uint64_t steps = 0;
    clock.owed += seconds * clock.steps_per_second;
    for (; clock.owed >= 1 - slack && !quitting(); ++steps) {
        clock.owed -= 1;
        step();
    }
    return steps;
}

float World::blend() const {
    return static_cast<float>(std::clamp(engine_->clock().owed, 0.0, 1.0));
}

void World::frame(const Frame& frame) {
    engine_->stepper().frame(frame);
}

void World::pause(bool paused) {
    engine_->lanes().run_exclusively([this, paused] { engine_->clock().paused = paused; });
}

bool World::paused() const {
    return engine_->clock().paused;
}

void World::quit() {
    engine_->lanes().run_exclusively([this] { engine_->stepper().quit(); });
}

bool World::quitting() const {
    return engine_->stepper().quitting();
}

std::uint64_t World::steps() const {
    return engine_->clock().steps;
}

double World::time() const {
    return engine_->clock().time();
}

double World::steps_per_second() const {
    return engine_->clock().steps_per_second;
}

Random& World::random() {
    if (core::running_slice != nullptr) {
        return core::running_slice->random();
    }
    Lane* acting = engine_->lanes().acting();
    return (acting != nullptr ? *acting : engine_->main()).random();
}

std::uint64_t World::hash() const {
    const core::ExclusiveLock lock{*this};
    return core::combine(core::hash_parts(*this));
}

Behaviour& World::subsystem_of(const meta::BehaviourDescription& type) {
    if (!type.subsystem) {
        throw Error{fmt::format("{} is a behaviour, not a subsystem", type.name)};
    }
    const core::Type& registered = engine_->catalog().type(type);
    Subsystem* started = engine_->subsystems().started(registered).subsystem;
    return started != nullptr ? *started : core::start_subsystem(*this, registered);
}

void World::log(Severity severity, std::string_view text) {
    engine_->log().write(severity, text);
}

Statistics World::statistics() const {
    Statistics totals{.warnings = engine_->log().warnings(), .errors = engine_->log().errors()};
    for (Lane& lane : engine_->lanes()) {
        const Statistics& published = lane.snapshot().statistics();
        totals.actors += lane.hidden() ? published.actors : lane.lifecycle().living();
        totals.dropped += lane.hidden() ? published.dropped : lane.router().dropped();
    }
    return totals;
}

const Limits& World::limits() const {
    return engine_->options().limits;
}

}  // namespace troupe
