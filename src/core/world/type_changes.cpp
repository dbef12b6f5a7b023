// Adding a type to a running world, and replacing one with a new version.

#include "reflect/dynamic_type.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

namespace troupe::core {
namespace {

void warn_of_removal(Engine& engine, Actor holder, std::string_view what, std::string_view reason) {
    engine.log().write(Severity::warning, fmt::format("{}: {} is removed, since {}",
                                                      path_even_away(holder), what, reason));
}

void migrate_behaviours(Lane& lane) {
    for (const Type& type : lane.engine().catalog().types()) {
        if (const DynamicType* version = type.description->owner) {
            lane.pool(type).each([&](const Behaviour& behaviour) {
                record_of(const_cast<Behaviour&>(behaviour), type.description->subsystem)
                    .migrate(*version);
            });
        }
    }
}

/// Gives each actor and each subsystem what its new versions need.
void add_needs(Lane& lane) {
    Engine& engine = lane.engine();
    for (std::uint32_t slot = 1; slot < lane.actors().slots(); ++slot) {
        const Key actor = lane.actors().key(slot);
        const std::vector<const Type*>& types = lane.actors().record(slot).life() == Life::alive
                                                    ? lane.actors().table(slot).types
                                                    : engine.catalog().empty_table().types;
        if (std::ranges::none_of(types,
                                 [](const Type* type) { return type->description->dynamic; })) {
            continue;
        }
        try {
            if (is_subsystem(actor)) {
                engine.subsystems().start_needed(*types.front());
                continue;
            }
            for (const Type* type : types) {
                engine.subsystems().start_needed(*type);
                for (const Type* need : type->needs) {
                    lane.composer().add(actor, *need, false);
                }
            }
        } catch (...) {
            engine.log().report_exception(lane.actor(actor).path() +
                                          " cannot get what it now needs");
        }
    }
}

void update_wires(Lane& lane) {
    for (std::uint32_t slot = 1; slot < lane.actors().slots(); ++slot) {
        const Actor holder = lane.actor_in(slot);
        lane.links().remove_wires(slot, [&](LiveWire& wire) {
            try {
                update_plan(wire.plan, lane.engine().catalog());
                return false;
            } catch (const Error& error) {
                warn_of_removal(lane.engine(), holder, "a wire on " + wire.plan.on->name,
                                error.what());
                return true;
            }
        });
    }
}

void update_tickets(Lane& lane) {
    const Catalog& catalog = lane.engine().catalog();
    for (const TicketEntry* each : lane.tickets().all()) {
        TicketEntry& entry = *lane.tickets().find(each->key);
        if (entry.method == nullptr) {
            entry.message =
                AnyMessage{catalog.current(*entry.message.type()), entry.message.data()};
            continue;
        }
        entry.hears = &catalog.current(*entry.hears);
        const std::vector<meta::Method>& methods = entry.type->description->methods;
        if (const auto same = std::ranges::find(methods, entry.method->key, &meta::Method::key);
            same == methods.end()) {
            warn_of_removal(
                lane.engine(), lane.engine().lanes().actor(entry.owner), "a listener",
                fmt::format("{} no longer listens to {}", entry.type->name, entry.hears->name));
            lane.tickets().cancel(entry.key);
        } else if (entry.type->description->dynamic) {
            entry.method = &*same;
        }
    }
}

void update_bindings(Engine& engine) {
    engine.bindings().remove_if([&](Binder& binder) {
        try {
            update_plan(binder.plan);
            return false;
        } catch (const Error& error) {
            warn_of_removal(engine, binder.holder, "a binding", error.what());
            return true;
        }
    });
}

}  // namespace

void replace_types(World& world, const Registry& registry) {
    Engine& engine = Access::engine(world);
    engine.stepper().require_outermost("add_type");
    engine.hooks().emit(engine.hooks().before_types_change);
    engine.inbox().await_tasks();
    engine.catalog().update(registry);
    {
        const Deferral deferral{world};
        for (Lane& lane : engine.lanes()) {
            lane.add_pools();
            lane.actors().follow_types();
            migrate_behaviours(lane);
            lane.snapshot().follow_types();
            lane.parallel_work().follow_types();
            update_wires(lane);
            update_tickets(lane);
        }
        engine.subsystems().follow_types();
        update_bindings(engine);
        // NOLINTNEXTLINE(modernize-loop-convert): a set-up may add a lane.
        for (std::uint32_t number = 0; number < engine.lanes().size(); ++number) {
            add_needs(engine.lanes().at(number));
        }
        engine.hooks().emit(engine.hooks().after_types_change);
    }
    engine.conclude();
}

namespace {

template <class Builder>
auto change_types(World& world, const Builder& type) {
    Registry registry = catalog_of(world).registry();
    auto added = ext::add_type(registry, type);
    replace_types(world, registry);
    return added;
}

template <class Builder>
void change_types_later(World& world, Builder type) {
    Engine& engine = Access::engine(world);
    engine.lanes().run_exclusively([&engine, &world, type = std::move(type)] {
        engine.postpone("add_type_later", [&world, type] { change_types(world, type); });
    });
    engine.conclude();
}

}  // namespace
}  // namespace troupe::core

namespace troupe::ext {

DynamicBehaviour add_type(World& world, const BehaviourBuilder& type) {
    return core::change_types(world, type);
}

DynamicMessage add_type(World& world, const MessageBuilder& type) {
    return core::change_types(world, type);
}

void add_type_later(World& world, BehaviourBuilder type) {
    core::change_types_later(world, std::move(type));
}

void add_type_later(World& world, MessageBuilder type) {
    core::change_types_later(world, std::move(type));
}

}  // namespace troupe::ext
