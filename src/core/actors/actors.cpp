#include "core/actors.hpp"

#include "actors/actor_access.hpp"

namespace troupe::core {
namespace {

/// Null if nothing can have the id.
Lane* lane_in_id(const World& world, std::uint64_t id) {
    Engine& engine = Access::engine(world);
    const Key serial = serial_of(id << slot_bits);
    return id >> serial_bits < engine.lanes().size() && serial != 0 &&
                   serial < first_subsystem_serial
               ? &engine.lanes().at(static_cast<std::uint32_t>(id >> serial_bits))
               : nullptr;
}

}  // namespace

Actor actor_with_id(const World& world, std::uint64_t id) {
    Lane* lane = lane_in_id(world, id);
    for (std::uint32_t slot = 1; lane != nullptr && slot < lane->actors().slots(); ++slot) {
        if (const Actor actor = lane->actor_in(slot); actor.id() == id) {
            return actor;
        }
    }
    return lane == nullptr ? Actor{} : lane->actor(id << slot_bits);
}

Ticket ticket_with_id(const World& world, std::uint64_t id) {
    Lane* lane = lane_in_id(world, id);
    if (lane == nullptr) {
        return {};
    }
    Key key = id << slot_bits;
    for (const TicketEntry* ticket_entry : lane->tickets().all()) {
        key = serial_of(ticket_entry->key) == serial_of(key) ? ticket_entry->key : key;
    }
    return Access::handle<Ticket>(lane->anchor(), key);
}

std::uint64_t id_of(Ticket ticket) {
    const Address address = address_of(ticket);
    return std::uint64_t{address.lane} << serial_bits | serial_of(address.key);
}

Behaviour* look_up_living(Actor actor, const meta::BehaviourDescription& type) {
    Lane* lane = lane_of(actor);
    return lane == nullptr || lane->actors().find_alive(Access::key(actor)) == nullptr
               ? nullptr
               : lane->actors().behaviour(slot_of(actor), type);
}

bool is_unstarted(const Behaviour& behaviour) {
    const Record record =
        Access::chunk(behaviour).directory->records[Access::bits(behaviour).slot()];
    return Access::bits(behaviour).stage() == Stage::waiting || !record.is(Record::announced);
}

const Table& table_of(Actor actor) {
    return lane_of(actor)->actors().table(slot_of(actor));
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
    return lane.engine().catalog().command(type) != nullptr ||
           lane.links().find(slot_of(actor), type) != nullptr;
}

Actor find_even_away(World& world, std::string_view path) {
    return follow_path_or_away(Access::engine(world), {}, path);
}

std::string path_even_away(Actor actor) {
    return lane_of(actor)->names().path(slot_of(actor));
}

void each_actor(World& world, std::optional<unsigned> lane,
                const std::function<void(Actor)>& visit) {
    for (Lane& each : Access::engine(world).lanes()) {
        if (lane.value_or(each.number()) == each.number()) {
            each.actors().walk_all([&](std::uint32_t slot) { visit(each.actor_in(slot)); });
        }
    }
}

World* world_of(Actor actor) {
    Lane* lane = lane_of(actor);
    return lane == nullptr ? nullptr : &lane->engine().world();
}

World* world_of(Ticket ticket) {
    Lane* lane = lane_of(ticket);
    return lane == nullptr ? nullptr : &lane->engine().world();
}

bool is_subsystem(Actor actor) {
    return is_subsystem(Access::key(actor));
}

void suspend(Actor top, bool suspended) {
    lane_of(top)->dormancy().suspend(slot_of(top), suspended);
}

void suspend_children(Actor parent, std::span<const Actor> spared, bool suspended) {
    lane_of(parent)->dormancy().suspend_children(slot_of(parent), spared, suspended);
}

void put_away(Actor top) {
    lane_of(top)->dormancy().put_away(slot_of(top));
}

void bring_back(Actor actor, Actor home) {
    lane_of(actor)->dormancy().bring_back(slot_of(actor), slot_of(home));
}

void discard(Actor top) {
    lane_of(top)->lifecycle().discard(Access::key(top));
}

void clear_name(Actor actor) {
    Lane& lane = *lane_of(actor);
    lane.names().leave(slot_of(actor));
    Extras& extras = lane.actors().extras(slot_of(actor));
    extras.name.clear();
    extras.numbered = true;
    lane.names().enter(slot_of(actor));
    lane.snapshot().touch(slot_of(actor));
}

void order_first(std::span<const Actor> siblings) {
    const auto put_last = [](ActorStore& actors, std::uint32_t slot) {
        const std::uint32_t parent = actors.tree_links()[slot].parent;
        actors.unlink(slot);
        actors.link(slot, parent);
    };
    // Roots may be in several lanes.
    std::map<Lane*, std::uint32_t> firsts;
    for (const Actor actor : siblings) {
        firsts.try_emplace(lane_of(actor), slot_of(actor));
        put_last(lane_of(actor)->actors(), slot_of(actor));
    }
    for (const auto& [lane, first] : firsts) {
        ActorStore& actors = lane->actors();
        const std::uint32_t parent = actors.tree_links()[first].parent;
        while (actors.first_child(parent) != first) {
            put_last(actors, actors.first_child(parent));
        }
    }
}

void change_behaviours(Actor actor, std::span<const Type* const> leaving, const Recipe& recipe) {
    Lane& lane = *lane_of(actor);
    for (const Type* type : std::views::reverse(leaving)) {
        lane.composer().remove(Access::key(actor), *type);
    }
    lane.engine().subsystems().start_all(recipe.subsystems);
    lane.composer().attach_behaviours(Access::key(actor), recipe);
}

void remove_wires(Actor actor) {
    lane_of(actor)->links().remove_wires(slot_of(actor), [](LiveWire&) { return true; });
}

void remove_bindings(World& world, const std::set<Actor>& holders) {
    Access::engine(world).bindings().remove_if(
        [&](const Binder& each) { return holders.contains(each.holder); });
}

}  // namespace troupe::core
