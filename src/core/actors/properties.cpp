#include "actors/properties.hpp"

#include "actors/actor_access.hpp"
#include "core/exclusive_lock.hpp"
#include "core/parts.hpp"

#include <cstring>

namespace troupe::core {

namespace {

Property find_property(const Actor& actor, std::string_view name) {
    const Catalog& catalog = lane_of(actor)->engine().catalog();
    return is_subsystem(Access::key(actor)) ? catalog.property(actor.name(), name)
                                            : catalog.property(name);
}

[[noreturn]] void refuse_absent(const Actor& actor, const Type& type) {
    throw Error{fmt::format("{} has no {}", actor.path(), type.name)};
}

void require_published(const Actor& actor, const Type& type, const meta::Field& field) {
    if (!field.published && is_foreign(actor)) {
        refuse_across_lanes(
            actor, fmt::format("read {}.{} of", type.name, field.name),
            field.well_known ? "Spatial::world_matrix says where it is, and in a script so does "
                               "the spatial subsystem's world_position"
                             : "describe the field with {.published = true}, or ask by a message");
    }
    if (!is_beyond_slice(actor)) {
        return;
    }
    const auto what = [&] {
        return fmt::format("{}.{} of {}", type.name, field.name, actor.path());
    };
    if (!field.published) {
        running_slice->refuse("read " + what(),
                              field.well_known ? "ask Spatial::world_matrix"
                                               : "describe the field with {.published = true}");
    }
    if (running_slice->type->description->parallel == Reads::own_actor) {
        refuse_undeclared_read(what());
    }
}

/// Null if the caller may read only a published copy of the behaviour's fields.
Behaviour* readable_behaviour(const Actor& actor, const Table& table, int place) {
    if (is_beyond_slice(actor) && lane_of(actor) == running_slice->lane) {
        const int updating = table.place(*running_slice->type->description);
        if (updating >= 0 && table.types[updating] == running_slice->type) {
            return nullptr;
        }
    }
    return reachable(actor, table, place);
}

/// Lets a getter use its own actor, although a parallel update of another actor is reading it.
class Visit {
public:
    explicit Visit(const Actor& actor)
        : outer_{running_slice == nullptr
                     ? 0
                     : std::exchange(running_slice->visited, Access::key(actor))} {}
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() {
        if (running_slice != nullptr) {
            running_slice->visited = outer_;
        }
    }

private:
    Key outer_;
};

const void* published_field(const Actor& actor, const Type& type, const meta::Field& field) {
    Lane& lane = *lane_of(actor);
    return (lane.hidden() ? lane.snapshot().fields() : lane.parallel_work().fields())
        .at(slot_of(actor), type, field);
}

}  // namespace

const void* peek_field(const Actor& actor, const meta::BehaviourDescription& type,
                       const void* member, std::size_t size) {
    const auto listed = std::ranges::find_if(type.fields, [&](const meta::Field& each) {
        return each.address != nullptr && std::memcmp(each.context.data(), member, size) == 0;
    });
    if (listed == type.fields.end()) {
        throw Error{
            fmt::format("peek needs a member that {}::describe lists as a field; "
                        "value reads one that has a getter",
                        type.name)};
    }
    const Table* table = visible_table(actor);
    const int place = table == nullptr ? -1 : table->place(type);
    if (place < 0) {
        return nullptr;
    }
    const Type& actual = *table->types[place];
    const meta::Field& own = actual.description == &type ? *listed : *actual.field(listed->name);
    require_published(actor, actual, own);
    Behaviour* owner = readable_behaviour(actor, *table, place);
    if (owner == nullptr && own.type->size != listed->type->size) {
        throw Error{fmt::format("{} describes {} with another type", actual.name, own.name)};
    }
    return owner != nullptr ? listed->address(*listed, owner) : published_field(actor, actual, own);
}

void set_property(const Actor& actor, std::string_view property, const Value& value) {
    if (needs_exclusive_lock(actor)) {
        const ExclusiveLock lock{lane_of(actor)->engine().world()};
        set_property(actor, property, value);
        return;
    }
    Lane& lane = lane_to_change(actor, "set a property of", "send it Set");
    if (running_slice != nullptr &&
        (running_slice->type == nullptr || !running_slice->owns(actor))) {
        refuse_in_slice(actor, "set a property of", "send it Set");
    }
    const Property found = find_property(actor, property);
    const auto& [type, field, part] = found;
    if (field->state) {
        throw Error{fmt::format("{} is state, which only its behaviour writes", property)};
    }
    Behaviour* owner = ext::get(actor, *type->description);
    if (owner == nullptr && !field->well_known) {
        refuse_absent(actor, *type);
    }
    CodeSource source{lane.engine().world()};
    const auto check = [&](const auto& action) {
        try {
            action();
        } catch (const Error& error) {
            throw Error{
                fmt::format("cannot set {} of {}: {}", property, actor.path(), error.what())};
        }
    };
    Value checked = value;
    check([&] {
        found.part.empty() ? ext::check_value(*found.field, checked, source)
                           : ext::check_value(described_part(found), checked, source);
    });
    const auto write = [&](Behaviour* to) {
        if (!found.part.empty()) {
            check([&] {
                checked = with_part(found, ext::read_field(*found.field, to), checked);
                ext::check_value(*found.field, checked, source);
            });
        }
        ext::write_field(*found.field, to, checked, actor);
    };
    if (running_slice != nullptr) {
        if (owner == nullptr) {
            refuse_in_slice(actor, fmt::format("add {} to", type->name), "list it under needs");
        }
        write(owner);
        return;
    }
    {
        const Callbacks::Deferral deferral{lane.callbacks()};
        write(owner != nullptr ? owner : &lane.composer().add(Access::key(actor), *type, true));
    }
    lane.engine().conclude();
}

Value read_property(const Actor& actor, std::string_view property) {
    return visible_table(actor) == nullptr ? Value{}
                                           : read_property(actor, find_property(actor, property));
}

Value read_property(const Actor& actor, const Property& property) {
    const Table* table = visible_table(actor);
    if (table == nullptr) {
        return {};
    }
    const auto& [type, field, part] = property;
    require_published(actor, *type, *field);
    const int place = table->place(*type->description);
    if (place < 0 && !field->well_known) {
        refuse_absent(actor, *type);
    }
    if (place < 0) {
        return {};
    }
    if (const Behaviour* owner = readable_behaviour(actor, *table, place)) {
        const Visit visit{actor};
        return part_of(property, ext::read_field(*field, owner));
    }
    const Type& actual = *table->types[place];
    const meta::Field& own = *actual.field(field->name);
    require_published(actor, actual, own);
    return part_of(property, {*own.type, published_field(actor, actual, own)});
}

}  // namespace troupe::core
