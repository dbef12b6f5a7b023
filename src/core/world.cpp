#include "core/alone.hpp"
#include "core/engine.hpp"
#include "core/hash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace troupe {

using detail::Engine;
using detail::Lane;

World::World(const Registry& registry, WorldOptions options)
    : engine_{std::make_unique<Engine>(*this, registry, std::move(options))} {}

World::~World() {
    engine_->close();
}

Actor World::find(std::string_view path) const {
    return detail::follow_path(*engine_, {}, path);
}

std::vector<Actor> World::roots() const {
    std::vector<Actor> all;
    {
        const detail::Alone alone{*this};
        for (Lane& lane : engine_->lanes()) {
            const std::vector<Actor> own = lane.children(detail::no_slot);
            all.insert(all.end(), own.begin(), own.end());
        }
    }
    // A lane sees only what the others have published.
    std::erase_if(all, [](Actor root) { return !root; });
    return all;
}

void World::send_to_all(const meta::MessageDescription& type, const void* message,
                        std::optional<std::string_view> tag) {
    const detail::Address sender = engine_->main.here().lifecycle.current();
    const detail::Key number = tag ? engine_->tag_names.number(*tag) : 0;
    for (Lane& lane : engine_->lanes()) {
        lane.enqueue(tag ? detail::Errand::tagged : detail::Errand::everyone, number, sender, type,
                     message);
    }
}

void World::post(Actor actor, AnyMessage message) {
    if (Lane* lane = detail::running_lane; lane != nullptr && &lane->engine == engine_.get()) {
        // Lanes post in their order, and not in that of their threads.
        engine_->when_alone([this, actor, kept = std::move(message)] { post(actor, kept); });
    } else {
        engine_->inbox.post(actor, std::move(message));
    }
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
    Actor origin;
    for (Lane& lane : engine_->lanes()) {
        if (has_paths && !origin && !lane.hidden() &&
            lane.actors.first_child(detail::no_slot) != detail::no_slot) {
            origin = detail::actor_in_slot(lane.home, lane.actors.first_child(detail::no_slot));
        }
    }
    detail::write_fields(type, made.data(), checked, origin);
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
    clock.owed += seconds * clock.steps_per_second;
    for (; clock.owed >= 1 - slack && !quitting(); ++steps) {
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
    engine_->when_alone([this, paused] { engine_->clock.paused = paused; });
}

bool World::paused() const {
    return engine_->clock.paused;
}

void World::quit() {
    engine_->when_alone([this] { engine_->quitting = true; });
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
    Lane* acting = engine_->acting();
    return (acting != nullptr ? *acting : engine_->main).random;
}

std::uint64_t World::hash() const {
    const detail::Alone alone{*this};
    return detail::combine(detail::hash_parts(*engine_));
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
    Statistics totals{.warnings = engine_->warnings, .errors = engine_->errors};
    for (const Lane& lane : engine_->lanes()) {
        const Statistics& published = lane.directory.statistics();
        totals.actors += lane.hidden() ? published.actors : lane.lifecycle.living();
        totals.dropped += lane.hidden() ? published.dropped : lane.router.dropped();
    }
    return totals;
}

const Limits& World::limits() const {
    return engine_->options.limits;
}

}  // namespace troupe
