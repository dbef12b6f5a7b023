#include "core/restoration.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace troupe::detail {
namespace {

void empty_out(Lane& lane) {
    lane.queue.clear();
    lane.dormancy.take_waiting();
    for (std::uint32_t slot = 1; slot < lane.actors.slots(); ++slot) {
        if (const Record& record = lane.actors.record(slot); record.life == Life::ghost) {
            if (record.linked) {
                lane.links.clear(slot);
            }
            lane.actors.release(slot);
        }
    }
    lane.links.forget_holders();
    lane.lifecycle.last_serial() = lane.lifecycle.discarded() = 0;
    lane.lifecycle.allow_starts(true);
    // The others are about to go, which cuts their handles.
    if (lane.number == 0) {
        lane.renew_handles();
    }
}

void reset(Engine& engine, Subsystem& subsystem) {
    const Type& type = engine.type_of(subsystem);
    const std::vector<Value>& defaults = engine.started(type).defaults;
    for (std::size_t index = 0; index < defaults.size(); ++index) {
        const meta::Field& field = *type.fields[index];
        try {
            if (read_field(field, &subsystem) != defaults[index]) {
                write_field(field, &subsystem, defaults[index], subsystem.actor());
            }
        } catch (...) {
            engine.report_exception(fmt::format("@{} refuses its own default", type.name));
        }
    }
}

void discard_after(Lane& lane, Key serial) {
    std::vector<Key> strays;
    lane.actors.walk_all([&](std::uint32_t slot) {
        if (const Key key = lane.actors.record(slot).key; serial_of(key) > serial) {
            strays.push_back(key);
        }
    });
    for (const Key stray : strays) {
        if (lane.actors.find(stray) != nullptr) {
            lane.lifecycle.discard(stray);
        }
    }
}

}  // namespace

void clear_world(Engine& engine) {
    engine.destroy_actors();
    {
        const Lifecycle::Hold hold{engine.main.lifecycle};
        const Quiet quiet{engine};
        // By index, since a setter may start another.
        for (std::size_t index = 0; index < engine.start_order().size(); ++index) {
            reset(engine, *engine.start_order()[index]);
        }
    }
    for (Lane& lane : engine.lanes()) {
        lane.tickets.cancel_after(0);
    }
    for (Lane& lane : engine.lanes()) {
        empty_out(lane);
    }
    engine.bindings.clear();
    if (engine.tracer) {
        engine.tracer->drop_notes();
    }
    engine.keep_lanes(1);
}

Actor restore_bare(Lane& lane, Actor parent, Identity identity) {
    if (!identity.name.empty()) {
        check_name(identity.name);
    }
    const std::uint32_t above = lane.parent_slot(parent);
    Key& last = lane.lifecycle.last_serial();
    const Key newest = last;
    last = identity.serial.value_or(last + 1) - 1;
    const Key key = lane.lifecycle.create(lane.engine.catalog.recipe({}), above, identity.name,
                                          std::move(identity.tags));
    last = std::max(last, newest);
    if (identity.numbered && !identity.name.empty()) {
        lane.names.leave(slot_of(key));
        lane.actors.extras(slot_of(key)).numbered = true;
        lane.names.enter(slot_of(key));
    }
    return lane.actor(key);
}

Actor restore_ghost(Lane& lane, Key serial, bool echoing) {
    const Key key = lane.actors.allocate(serial, lane.engine.empty_table());
    Record& record = lane.actors.record(slot_of(key));
    record.life = Life::ghost;
    record.echoing = echoing;
    return lane.actor(key);
}

void restore_behaviours(Actor bare, std::span<const Type* const> types) {
    Lane& lane = *lane_of(bare);
    const Recipe& recipe = lane.engine.catalog.recipe(types);
    for (const Type* type : recipe.table->types) {
        lane.engine.start_needed(*type);
    }
    if (table_of(bare).types.empty()) {
        lane.lifecycle.furnish(Access::key(bare), recipe);
    } else {
        // Another actor's set-up has already given it some.
        for (const Type* type : types) {
            lane.lifecycle.add(Access::key(bare), *type, false);
        }
    }
    // One that a newer program needs, and the save does not have, starts afresh.
    for (const Type* type : types) {
        if (const int place = table_of(bare).place(*type->description); place >= 0) {
            Access::restored(behaviour_at(bare, place)) = true;
        }
    }
}

void restore_subsystem(Engine& engine, const Type& type,
                       const std::function<void(Subsystem&)>& fill) {
    Subsystem* running = engine.started(type).subsystem;
    const bool again = running != nullptr && std::ranges::any_of(type.fields, &meta::Field::state);
    if (again) {
        engine.main.lifecycle.stop(*running);
    }
    engine.subsystem(type, [&](Subsystem& subsystem) {
        Access::restored(subsystem) = true;
        fill(subsystem);
    });
    if (again) {
        engine.main.lifecycle.start(*running);
    }
}

DeviceState::DeviceState(Engine& engine) : engine_{engine} {
    for (Subsystem* subsystem : engine.start_order()) {
        for (const meta::Field* field : engine.type_of(*subsystem).fields) {
            if (field->of_devices) {
                values_.push_back({field, read_field(*field, subsystem)});
            }
        }
    }
}

void DeviceState::restore() const {
    for (Subsystem* subsystem : engine_.start_order()) {
        const Type& type = engine_.type_of(*subsystem);
        for (std::size_t index = 0; index < type.fields.size(); ++index) {
            const meta::Field* field = type.fields[index];
            const auto kept = std::ranges::find(values_, field, &Kept::field);
            // One that only the save has started must not take the devices of the run that saved.
            if (field->of_devices) {
                write_field(
                    *field, subsystem,
                    kept != values_.end() ? kept->value : engine_.started(type).defaults[index],
                    subsystem->actor());
            }
        }
    }
}

void restore_order(Lane& lane, const Type& type, const std::vector<Actor>& order) {
    std::unordered_map<Actor, std::uint64_t> ranks;
    for (const Actor actor : order) {
        ranks.emplace(actor, ranks.size());
    }
    lane.pool(type).sort_newborn([&](const Behaviour* behaviour) {
        const auto listed = ranks.find(behaviour->actor());
        return listed != ranks.end() ? listed->second : ranks.size() + behaviour->actor().id();
    });
}

Quiet::Quiet(Engine& engine) {
    for (Lane& lane : engine.lanes()) {
        lanes_.push_back({&lane, std::exchange(lane.lifecycle.last_serial(), lane.last_stray_actor),
                          std::exchange(lane.tickets.last_serial(), lane.last_stray_ticket),
                          lane.random});
        lane.router.mute(true);
    }
}

Quiet::~Quiet() {
    for (const auto& [lane, last_actor, last_ticket, random] : lanes_) {
        if (const Key stray = std::exchange(lane->lifecycle.last_serial(), last_actor);
            stray != lane->last_stray_actor) {
            discard_after(*lane, std::exchange(lane->last_stray_actor, stray));
        }
        lane->tickets.cancel_after(
            std::exchange(lane->last_stray_ticket, lane->tickets.last_serial()));
        lane->tickets.last_serial() = last_ticket;
        lane->random = random;
        lane->router.mute(false);
    }
}

}  // namespace troupe::detail
