#include "core/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe {

std::string Prefab::name() const {
    return source_ ? source_->name() : std::string{};
}

namespace detail {

Assembly::Assembly(World& world)
    : engine_{Access::engine(world)},
      home_{engine_.acting() != nullptr ? *engine_.acting() : engine_.main},
      lanes_before_{engine_.lanes().size()} {
    home_.lifecycle.hold();
}

Assembly::~Assembly() {
    if (finished_) {
        return;
    }
    for (; !tops_.empty(); tops_.pop_back()) {
        if (Lane& lane = *lane_of(tops_.back()); lane.actors.find(Access::key(tops_.back()))) {
            lane.lifecycle.discard(Access::key(tops_.back()));
        }
    }
    for (const Share& share : shares_) {
        Lifecycle& lifecycle = share.lane->lifecycle;
        lifecycle.discarded() =
            share.discarded_before + (lifecycle.last_serial() - share.first_serial);
    }
    // The lanes are given back, unless a setter made an actor of its own meanwhile.
    auto count = static_cast<std::uint32_t>(engine_.lanes().size());
    while (home_.mode != Mode::apart && count > lanes_before_ &&
           engine_.lane(count - 1).lifecycle.living() == 0) {
        --count;
    }
    if (count < engine_.lanes().size()) {
        engine_.keep_lanes(count);
    }
    home_.lifecycle.let_go();
}

Actor Assembly::create(const Recipe& recipe, Actor parent, std::string_view name, Tags tags,
                       std::string_view lane) {
    const bool has_parent = parent && &lane_of(parent)->engine == &engine_;
    Lane& into = has_parent ? *lane_of(parent) : lane.empty() ? home_ : engine_.lane_named(lane);
    const std::uint32_t above = into.parent_slot(parent);
    auto share = std::ranges::find(shares_, &into, &Share::lane);
    if (share == shares_.end()) {
        share = shares_.insert(share,
                               {&into, into.lifecycle.last_serial(), into.lifecycle.discarded()});
    }
    const Actor actor = into.actor(into.lifecycle.create(recipe, above, name, std::move(tags)));
    if (serial_of(Access::key(parent)) <= share->first_serial) {
        tops_.push_back(actor);
    }
    return actor;
}

void Assembly::wire(Actor holder, Actor target, const WirePlan& plan) {
    auto made = std::make_unique<LiveWire>(make_wire(holder, target, plan));
    lane_of(holder)->links.add(Access::key(holder), *plan.on, {.wire = std::move(made)});
}

void Assembly::bind(Actor holder, Actor source, const BindingPlan& plan) {
    Bindings::check(holder, source, plan);
    binders_.push_back({holder, source, plan});
}

void Assembly::finish() {
    finished_ = true;
    for (Binder& binder : binders_) {
        engine_.when_alone(
            [&bindings = engine_.bindings, binder = std::move(binder)] { bindings.add(binder); });
    }
    home_.lifecycle.let_go();
    engine_.conclude();
}

SceneRoot::SceneRoot(World& world, Actor root)
    : root_{Access::engine(world).scene_root}, outer_{std::exchange(root_, root)} {}

std::unique_ptr<SceneHooks>& scene_hooks(World& world) {
    return Access::engine(world).scene_hooks;
}

void deliver_input(World& world, Actor actor, AnyMessage& message) {
    Engine& engine = Access::engine(world);
    Lane* lane = lane_of(actor);
    if (lane == nullptr || &lane->engine != &engine) {
        engine.main.router.count_dropped();
        return;
    }
    if (engine.scene_hooks) {
        engine.scene_hooks->note_input(actor, message);
    }
    const Causing causing{lane->router.cause_of(Cause::unknown, {}, address_of(actor),
                                                *message.type(), message.data())};
    lane->router.deliver(Access::key(actor), {}, *message.type(), message.data());
}

void replay_until(World& world, std::uint64_t step) {
    Access::engine(world).replay_end = step;
}

std::optional<std::uint64_t> chosen_seed(const World& world) {
    return Access::engine(world).options.seed;
}

const Registry& registry_of(const World& world) {
    return Access::engine(world).registry;
}

const Catalog& catalog_of(const World& world) {
    return Access::engine(world).catalog;
}

void offer_seed(World& world, std::uint64_t seed) {
    Engine& engine = Access::engine(world);
    if (!engine.options.seed) {
        engine.set_seed(seed);
    }
}

void offer_steps_per_second(World& world, double rate) {
    Engine& engine = Access::engine(world);
    engine.clock.set_rate(engine.options.steps_per_second.value_or(rate));
}

Subsystem& start_subsystem(World& world, const Type& type,
                           const std::function<void(Subsystem&)>& prepare) {
    Engine& engine = Access::engine(world);
    const bool was_started = engine.started(type).subsystem != nullptr;
    Subsystem& subsystem = engine.subsystem(type, prepare);
    if (!was_started) {
        engine.conclude();
    }
    return subsystem;
}

Subsystem* started_subsystem(const World& world, const Type& type) {
    return Access::engine(world).started(type).subsystem;
}

bool is_dormant(Actor actor) {
    const Lane* lane = lane_of(actor);
    return lane != nullptr && lane->dormancy.is_dormant(Access::key(actor));
}

void refuse_user_file(std::string_view name) {
    throw Error{fmt::format(R"("{}" needs the game's id; add "game": {{"id": "my-game"}} to the )"
                            "first scene",
                            name)};
}

namespace {

/// Null if nothing can have the id.
Lane* lane_in_id(const World& world, std::uint64_t id) {
    const Engine& engine = Access::engine(world);
    const Key serial = serial_of(id << slot_bits);
    return id >> serial_bits < engine.lanes().size() && serial != 0 &&
                   serial < first_subsystem_serial
               ? &engine.lane(static_cast<std::uint32_t>(id >> serial_bits))
               : nullptr;
}

}  // namespace

Actor actor_with_id(const World& world, std::uint64_t id) {
    Lane* lane = lane_in_id(world, id);
    for (std::uint32_t slot = 1; lane != nullptr && slot < lane->actors.slots(); ++slot) {
        if (const Actor actor = lane->actor(lane->actors.record(slot).key); actor.id() == id) {
            return actor;
        }
    }
    return lane == nullptr ? Actor{} : lane->actor(id << slot_bits);
}

Ticket ticket_with_id(const World& world, std::uint64_t id) {
    const Lane* lane = lane_in_id(world, id);
    if (lane == nullptr) {
        return {};
    }
    Key key = id << slot_bits;
    for (const Booking* booking : lane->tickets.all()) {
        key = serial_of(booking->key) == serial_of(key) ? booking->key : key;
    }
    return Access::handle<Ticket>(lane->anchor, key);
}

std::uint64_t id_of(Ticket ticket) {
    const Address address = address_of(ticket);
    return std::uint64_t{address.lane} << serial_bits | serial_of(address.key);
}

const Table& table_of(Actor actor) {
    return *lane_of(actor)->actors.record(slot_of(Access::key(actor))).table;
}

Behaviour& behaviour_at(Actor actor, std::size_t place) {
    ActorStore& actors = lane_of(actor)->actors;
    return *actors.behaviour(actors.record(slot_of(Access::key(actor))), place);
}

bool takes(Actor actor, const meta::MessageDescription& type) {
    Lane& lane = *lane_of(actor);
    const Table& table = table_of(actor);
    for (const Type* each : table.types) {
        for (const meta::Method& method : each->description->methods) {
            if (method.message == nullptr || method.message->id == type.id) {
                return true;
            }
        }
    }
    return lane.engine.command(type) != nullptr ||
           lane.links.find(slot_of(Access::key(actor)), type) != nullptr;
}

}  // namespace detail
}  // namespace troupe
