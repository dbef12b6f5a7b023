#include "core/engine.hpp"

namespace troupe {

std::string Prefab::name() const {
    return source_ ? source_->name() : std::string{};
}

namespace detail {

Assembly::Assembly(World& world)
    : engine_{Access::engine(world)}, first_serial_{engine_.main.lifecycle.last_serial()} {
    engine_.main.lifecycle.hold();
}

Assembly::~Assembly() {
    if (finished_) {
        return;
    }
    Lane& lane = engine_.main;
    for (; !tops_.empty(); tops_.pop_back()) {
        if (lane.actors.find(Access::key(tops_.back())) != nullptr) {
            lane.lifecycle.discard(Access::key(tops_.back()));
        }
    }
    engine_.bindings.sweep();
    // The ids are given back, unless a setter made an actor of its own meanwhile.
    if (lane.lifecycle.last_serial() == first_serial_ + made_) {
        lane.lifecycle.last_serial() = first_serial_;
    }
    lane.lifecycle.let_go();
}

Actor Assembly::create(const Recipe& recipe, Actor parent, std::string_view name, Tags tags) {
    Lane& lane = engine_.main;
    const std::uint32_t above = lane.parent_slot(parent);
    const Actor actor = lane.actor(lane.lifecycle.create(recipe, above, name, std::move(tags)));
    ++made_;
    if (serial_of(Access::key(parent)) <= first_serial_) {
        tops_.push_back(actor);
    }
    return actor;
}

void Assembly::wire(Actor holder, Actor target, const WirePlan& plan) {
    engine_.main.links.add(Access::key(holder), *plan.on,
                           {.wire = std::make_unique<LiveWire>(make_wire(holder, target, plan))});
}

void Assembly::bind(Actor holder, Actor source, const BindingPlan& plan) {
    engine_.bindings.add(holder, source, plan);
}

void Assembly::finish() {
    finished_ = true;
    engine_.main.lifecycle.let_go();
    engine_.conclude();
}

std::unique_ptr<SceneHooks>& scene_hooks(World& world) {
    return Access::engine(world).scene_hooks;
}

void deliver_input(World& world, Actor actor, AnyMessage& message) {
    Lane& lane = Access::engine(world).main;
    if (lane_of(actor) == &lane) {
        if (lane.engine.scene_hooks) {
            lane.engine.scene_hooks->note_input(actor, message);
        }
        lane.router.deliver(Access::key(actor), 0, *message.type(), message.data());
    } else {
        lane.router.count_dropped();
    }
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
        engine.main.random = Random{seed};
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

void set_tree_hooks(World& world, TreeHooks* hooks) {
    Access::engine(world).tree_hooks = hooks;
}

}  // namespace detail
}  // namespace troupe
