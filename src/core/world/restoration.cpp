#include "core/restoration.hpp"

#include "world/engine.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace troupe::core {
namespace {

void clear_lane(Lane& lane) {
    lane.queue().clear();
    lane.dormancy().take_waiting();
    for (std::uint32_t slot = 1; slot < lane.actors().slots(); ++slot) {
        if (const Record& record = lane.actors().record(slot); record.life() == Life::ghost) {
            if (record.is(Record::linked)) {
                lane.links().clear(slot);
            }
            lane.actors().release(slot);
        }
    }
    lane.links().forget_holders();
    lane.composer().last_serial() = lane.composer().discarded() = 0;
    lane.lifecycle().allow_starts(true);
    // The other lanes are about to be destroyed, which makes their handles dead.
    if (lane.number() == 0) {
        lane.renew_handles();
    }
}

/// `values` are in the order of `Type::fields`.
void reset(Engine& engine, Subsystem& subsystem, const std::vector<Value>& values) {
    const Type& type = engine.catalog().type_of(subsystem);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const meta::Field& field = *type.fields[index];
        try {
            if (read_field(field, &subsystem) != values[index]) {
                write_field(field, &subsystem, values[index], subsystem.actor());
            }
        } catch (...) {
            engine.log().report_exception(
                fmt::format("@{} refuses an earlier value of {}", type.name, field.name));
        }
    }
}

TicketEntry* entry_of(Ticket ticket) {
    return lane_of(ticket)->tickets().find(Access::key(ticket));
}

void discard_after(Lane& lane, Key serial) {
    std::vector<Key> temporaries;
    lane.actors().walk_all([&](std::uint32_t slot) {
        if (const Key key = lane.actors().key(slot); serial_of(key) > serial) {
            temporaries.push_back(key);
        }
    });
    for (const Key temporary : temporaries) {
        if (lane.actors().find(temporary) != nullptr) {
            lane.lifecycle().discard(temporary);
        }
    }
}

}  // namespace

void clear_world(World& world) {
    Engine& engine = Access::engine(world);

    engine.destroy_actors();
    {
        const Callbacks::Deferral deferral{engine.main().callbacks()};
        const SideEffectGuard guard{world};
        // By index, since a setter may start another subsystem.
        for (std::size_t index = 0; index < engine.subsystems().start_order().size(); ++index) {
            Subsystem& each = *engine.subsystems().start_order()[index];
            reset(engine, each,
                  engine.subsystems().started(engine.catalog().type_of(each)).defaults);
        }
    }
    for (Lane& lane : engine.lanes()) {
        lane.tickets().cancel_after(0);
    }
    for (Lane& lane : engine.lanes()) {
        clear_lane(lane);
    }
    engine.bindings().clear();
    if (engine.tracer()) {
        engine.tracer()->drop_notes();
    }
    engine.lanes().keep(1);
}

void restore_clock(World& world, const Clock& clock, std::uint64_t seed) {
    Access::engine(world).clock() = clock;
    Access::engine(world).lanes().restore_seed(seed);
}

unsigned restore_lane(World& world, const LaneState& state) {
    if (std::max(state.last_actor, state.last_ticket) >= first_temporary_serial) {
        throw Error{"the save is damaged: a lane cannot have made so much"};
    }
    Lane& lane = Access::engine(world).lanes().named(state.name);
    lane.composer().last_serial() = state.last_actor;
    lane.composer().discarded() = state.discarded;
    lane.tickets().last_serial() = state.last_ticket;
    Access::state(lane.random()) = state.random;
    return lane.number();
}

void reseed(World& world, std::uint64_t seed) {
    Access::engine(world).lanes().set_seed(seed);
}

std::optional<Id> split_id(const World& world, std::uint64_t id) {
    const Key serial = serial_of(id << slot_bits);
    if (id >> serial_bits >= ext::lane_count(world) || serial == 0 ||
        serial >= first_subsystem_serial) {
        return std::nullopt;
    }
    return Id{static_cast<unsigned>(id >> serial_bits), serial};
}

// Slot 0 is never an actor's, so the handle stays dead.
Actor dead_actor(const World& world, Id id) {
    return Access::engine(world).lanes().at(id.lane).actor(id.serial << slot_bits);
}

Ticket dead_ticket(const World& world, Id id) {
    return Access::engine(world).lanes().at(id.lane).ticket(id.serial << slot_bits);
}

Actor restore_bare(World& world, Id id, const ActorState& state) {
    Lane& lane = Access::engine(world).lanes().at(id.lane);
    if (!state.name.empty()) {
        check_name(state.name);
    }
    const std::uint32_t above = lane.parent_slot(state.parent);
    Key& last = lane.composer().last_serial();
    const Key newest = last;
    last = id.serial != 0 ? id.serial - 1 : last;
    const Key key =
        lane.composer().create(lane.engine().catalog().recipe({}), above, state.name, state.tags);
    last = std::max(last, newest);
    if (state.numbered && !state.name.empty()) {
        lane.names().leave(slot_of(key));
        lane.actors().extras(slot_of(key)).numbered = true;
        lane.names().enter(slot_of(key));
    }
    return lane.actor(key);
}

Actor restore_ghost(World& world, Id id, bool has_own_messages) {
    Lane& lane = Access::engine(world).lanes().at(id.lane);
    const Key key = lane.actors().allocate(id.serial);
    Record& record = lane.actors().record(slot_of(key));
    record.set_life(Life::ghost);
    record.set(Record::has_own_messages, has_own_messages);
    return lane.actor(key);
}

void restore_behaviours(Actor bare, std::span<const Type* const> types) {
    Lane& lane = *lane_of(bare);
    const Recipe& recipe = lane.engine().catalog().recipe(types);
    lane.engine().subsystems().start_all(recipe.subsystems);
    if (table_of(bare).types.empty()) {
        lane.composer().attach_behaviours(Access::key(bare), recipe);
    } else {
        // Another actor's set-up has already given this actor some behaviours.
        for (const Type* type : types) {
            lane.composer().add(Access::key(bare), *type, false);
        }
    }
    // A behaviour that a newer program needs, but the save lacks, is not marked as restored.
    for (const Type* type : types) {
        if (const int place = table_of(bare).place(*type->description); place >= 0) {
            Access::bits(ext::behaviour_at(bare, place)).set(BehaviourBits::restored, true);
        }
    }
}

void restore_subsystem(World& world, const Type& type,
                       const std::function<void(Subsystem&)>& fill) {
    Engine& engine = Access::engine(world);

    Subsystem* running = engine.subsystems().started(type).subsystem;
    const bool again = running != nullptr && std::ranges::any_of(type.fields, &meta::Field::state);
    if (again) {
        engine.main().lifecycle().stop(*running);
    }
    engine.subsystems().start(type, [&](Subsystem& subsystem) {
        Access::bits(subsystem).set(BehaviourBits::restored, true);
        fill(subsystem);
    });
    if (again) {
        engine.main().lifecycle().start(*running);
    }
}

void announce_restored(World& world) {
    Engine& engine = Access::engine(world);
    Hooks& hooks = engine.hooks();
    std::vector<std::pair<Actor, bool>> restored;
    for (Lane& lane : engine.lanes()) {
        lane.actors().walk_all([&](std::uint32_t slot) {
            Record& record = lane.actors().record(slot);
            if (record.serial() >= first_temporary_serial || record.is(Record::announced)) {
                return;
            }
            record.set(Record::announced, true);
            if (!hooks.created.empty()) {
                restored.emplace_back(lane.actor_in(slot), record.is(Record::dormant));
            }
        });
    }
    if (restored.empty()) {
        return;
    }
    std::vector<std::pair<Subsystem*, std::vector<Value>>> saved;
    for (Subsystem* subsystem : engine.subsystems().start_order()) {
        std::vector<Value>& values = saved.emplace_back(subsystem, std::vector<Value>{}).second;
        for (const meta::Field* field : engine.catalog().type_of(*subsystem).fields) {
            values.push_back(read_field(*field, subsystem));
        }
    }
    for (const auto& [actor, dormant] : restored) {
        hooks.emit(hooks.created, actor, true);
        if (dormant) {
            hooks.emit(hooks.dormancy, actor, true);
        }
    }
    for (const auto& [subsystem, values] : saved) {
        reset(engine, *subsystem, values);
    }
}

DeviceState::DeviceState(World& world) : engine_{Access::engine(world)} {
    Engine& engine = engine_;
    for (Subsystem* subsystem : engine.subsystems().start_order()) {
        for (const meta::Field* field : engine.catalog().type_of(*subsystem).fields) {
            if (field->of_devices) {
                values_.push_back({field, read_field(*field, subsystem)});
            }
        }
    }
}

void DeviceState::restore() const {
    for (Subsystem* subsystem : engine_.subsystems().start_order()) {
        const Type& type = engine_.catalog().type_of(*subsystem);
        for (std::size_t index = 0; index < type.fields.size(); ++index) {
            const meta::Field* field = type.fields[index];
            const auto kept = std::ranges::find(values_, field, &Kept::field);
            // A subsystem that only the save has started must not keep the device state of the
            // saved run.
            if (field->of_devices) {
                write_field(*field, subsystem,
                            kept != values_.end()
                                ? kept->value
                                : engine_.subsystems().started(type).defaults[index],
                            subsystem->actor());
            }
        }
    }
}

void restore_order(World& world, unsigned lane, const Type& type, const std::vector<Actor>& order) {
    std::unordered_map<Actor, std::uint64_t> ranks;
    for (const Actor actor : order) {
        ranks.emplace(actor, ranks.size());
    }
    Access::engine(world).lanes().at(lane).pool(type).sort_pending([&](const Behaviour* behaviour) {
        const auto listed = ranks.find(behaviour->actor());
        return listed != ranks.end() ? listed->second : ranks.size() + behaviour->actor().id();
    });
}

Ticket reserve_ticket(World& world, Id id) {
    Lane& lane = Access::engine(world).lanes().at(id.lane);
    return lane.ticket(
        lane.tickets().reserve(id.serial != 0 ? id.serial : ++lane.tickets().last_serial()).key);
}

bool is_reserved(Ticket ticket) {
    return entry_of(ticket) != nullptr;
}

void restore_ticket(TicketState state) {
    Lane& lane = *lane_of(state.id);
    TicketEntry& entry = *entry_of(state.id);
    lane.tickets().assign(entry, address_of(state.owner), address_of(state.other));
    entry.type = state.type;
    entry.method = state.method;
    entry.hears = state.hears;
    if (state.method == nullptr) {
        entry.message = std::move(state.message);
        const std::uint64_t ticks = lane.engine().clock().ticks;
        lane.tickets().schedule(entry, ticks + std::min(state.steps, ~ticks));
    }
}

bool restore_link(Actor actor, Ticket listener) {
    TicketEntry* entry = entry_of(listener);
    if (entry == nullptr || entry->method == nullptr || entry->has_link ||
        entry->other != address_of(actor)) {
        return false;
    }
    entry->link = lane_of(actor)->links().add(Access::key(actor), *entry->hears,
                                              {.listener = address_of(listener)});
    entry->has_link = true;
    return true;
}

void connect_listener(Ticket listener) {
    lane_of(listener)->tickets().connect(Access::key(listener));
}

void restore_wire(Actor holder, Actor target, const WirePlan& plan) {
    auto wire = std::make_unique<LiveWire>(make_wire(holder, target, plan));
    lane_of(holder)->links().add(Access::key(holder), *plan.on, {.wire = std::move(wire)});
}

void restore_binding(World& world, Binder binder, bool has_copied) {
    Bindings::check_widths(binder.plan.format.value_or(""));
    Bindings& bindings = Access::engine(world).bindings();
    bindings.add(std::move(binder));
    if (has_copied) {
        bindings.count_as_copied();
    }
}

bool restore_entry(World& world, unsigned lane, const QueueEntry& entry) {
    Engine& engine = Access::engine(world);
    Lane& own = engine.lanes().at(lane);
    const meta::MessageDescription* type = entry.message.type();
    Key target = 0;
    bool fits = true;
    if (entry.kind == EntryKind::tagged) {
        target = engine.tag_names().number(entry.tag);
    } else if (entry.kind == EntryKind::listener || entry.kind == EntryKind::release) {
        target = Access::key(entry.listener);
        const TicketEntry* listener = entry_of(entry.listener);
        fits = lane_of(entry.listener) == &own &&
               (listener == nullptr || entry.kind == EntryKind::release || listener->hears == type);
    } else if (entry.kind != EntryKind::everyone) {
        target = Access::key(entry.target);
        fits = lane_of(entry.target) == &own &&
               (entry.kind != EntryKind::last_word || type == &message_description<Destroyed>());
    }
    if (fits && (entry.kind == EntryKind::release || entry.kind == EntryKind::death)) {
        own.enqueue(entry.kind, target);
    } else if (fits) {
        own.enqueue(entry.kind, target, address_of(entry.sender), *type, entry.message.data());
    }
    return fits;
}

SideEffectGuard::SideEffectGuard(World& world) {
    for (Lane& lane : Access::engine(world).lanes()) {
        lanes_.push_back(
            {&lane, std::exchange(lane.composer().last_serial(), lane.composer().last_temporary()),
             std::exchange(lane.tickets().last_serial(), lane.tickets().last_temporary()),
             lane.random()});
        lane.router().mute(true);
    }
}

SideEffectGuard::~SideEffectGuard() {
    for (const auto& [lane, last_actor, last_ticket, random] : lanes_) {
        if (const Key temporary = std::exchange(lane->composer().last_serial(), last_actor);
            temporary != lane->composer().last_temporary()) {
            discard_after(*lane, std::exchange(lane->composer().last_temporary(), temporary));
        }
        lane->tickets().cancel_after(
            std::exchange(lane->tickets().last_temporary(), lane->tickets().last_serial()));
        lane->tickets().last_serial() = last_ticket;
        lane->random() = random;
        lane->router().mute(false);
    }
}

}  // namespace troupe::core
