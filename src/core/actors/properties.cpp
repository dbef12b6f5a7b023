#include "actors/properties.hpp"

#include "actors/actor_access.hpp"
#include "core/exclusive_lock.hpp"

#include <cstring>

namespace troupe::core {

namespace {

/// A subsystem's properties need no type prefix.
Property find_property(const Actor& actor, std::string_view name) {
    if (!is_subsystem(Access::key(actor))) {
        return lane_of(actor)->engine().catalog().property(name);
    }
    const Type& type = *visible_table(actor)->types.front();
    if (name.starts_with(type.name) && name.substr(type.name.size()).starts_with('.')) {
        name.remove_prefix(type.name.size() + 1);
    }
    const meta::Field* field = type.field(name);
    if (field == nullptr) {
        throw Error{no_such_field(*type.description, name)};
    }
    return {&type, field};
}

[[noreturn]] void refuse_absent(const Actor& actor, const Type& type) {
    throw Error{fmt::format("{} has no {}", actor.path(), type.name)};
}

void require_published(const Actor& actor, const Type& type, const meta::Field& field) {
    if (!field.published && is_foreign(actor)) {
        refuse_across_lanes(
            actor, fmt::format("read {}.{} of", type.name, field.name),
            field.well_known ? "Spatial::world_matrix says where it is"
                             : "describe the field with {.published = true}, or ask by a message");
    }
}

const void* published_field(const Actor& actor, const Type& type, const meta::Field& field) {
    return lane_of(actor)->snapshot().field(slot_of(actor), type, field);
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
    Behaviour* owner = reachable(actor, *table, place);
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
    const auto [type, field] = find_property(actor, property);
    if (field->state) {
        throw Error{fmt::format("{} is state, which only its behaviour writes", property)};
    }
    Behaviour* owner = ext::get(actor, *type->description);
    if (owner == nullptr && !field->well_known) {
        refuse_absent(actor, *type);
    }
    Value checked = value;
    CodeSource source{lane.engine().world()};
    try {
        ext::check_value(*field, checked, source);
    } catch (const Error& error) {
        throw Error{fmt::format("cannot set {} of {}: {}", property, actor.path(), error.what())};
    }
    {
        const Callbacks::Deferral deferral{lane.callbacks()};
        ext::write_field(
            *field,
            owner != nullptr ? owner : &lane.composer().add(Access::key(actor), *type, true),
            checked, actor);
    }
    lane.engine().conclude();
}

Value read_property(const Actor& actor, std::string_view property) {
    const Table* table = visible_table(actor);
    if (table == nullptr) {
        return {};
    }
    const auto [type, field] = find_property(actor, property);
    require_published(actor, *type, *field);
    const int place = table->place(*type->description);
    if (place < 0 && !field->well_known) {
        refuse_absent(actor, *type);
    }
    if (place < 0) {
        return {};
    }
    if (const Behaviour* owner = reachable(actor, *table, place)) {
        return ext::read_field(*field, owner);
    }
    const Type& actual = *table->types[place];
    const meta::Field& own = *actual.field(field->name);
    require_published(actor, actual, own);
    return {*own.type, published_field(actor, actual, own)};
}

}  // namespace troupe::core
