// An actor's behaviours and their fields.

#include "core/actor_access.hpp"
#include "core/alone.hpp"
#include "core/registry_data.hpp"

#include <algorithm>
#include <cstring>

namespace troupe {

using detail::Access;
using detail::is_concealed;
using detail::is_foreign;
using detail::Lane;
using detail::lane_of;
using detail::lane_to_change;
using detail::lane_to_reshape;
using detail::Lifecycle;
using detail::needs_alone;
using detail::visible_table;

namespace {

/// A subsystem's properties need no type before them.
detail::Property find_property(const Actor& actor, std::string_view name) {
    if (!detail::is_subsystem(Access::key(actor))) {
        return lane_of(actor)->engine.catalog.property(name);
    }
    const detail::Type& type = *visible_table(actor)->types.front();
    if (name.starts_with(type.name) && name.substr(type.name.size()).starts_with('.')) {
        name.remove_prefix(type.name.size() + 1);
    }
    const meta::Field* field = type.field(name);
    if (field == nullptr) {
        throw Error{detail::no_such_field(*type.description, name)};
    }
    return {&type, field};
}

[[noreturn]] void refuse_absent(const Actor& actor, const detail::Type& type) {
    throw Error{fmt::format("{} has no {}", actor.path(), type.name)};
}

void require_published(const Actor& actor, const detail::Type& type, const meta::Field& field) {
    if (!field.published && is_foreign(actor)) {
        detail::refuse_across_lanes(
            actor, fmt::format("read {}.{} of", type.name, field.name),
            field.well_known ? "Spatial::world_matrix says where it is"
                             : "describe the field with {.published = true}, or ask by a message");
    }
}

/// The behaviour at a place in a readable actor's table. Null if only its directory may be read.
Behaviour* reachable(const Actor& actor, const detail::Table& table, int place) {
    Lane& lane = *lane_of(actor);
    if (detail::is_subsystem(Access::key(actor))) {
        return lane.engine.started(*table.types.front()).subsystem;
    }
    return lane.hidden() ? nullptr : lane.actors.behaviour(*detail::readable(actor), place);
}

const void* published_field(const Actor& actor, const detail::Type& type,
                            const meta::Field& field) {
    return lane_of(actor)->directory.field(detail::slot_of(Access::key(actor)), type, field);
}

[[gnu::noinline]] Behaviour* behaviour_across_lanes(const Actor& actor,
                                                    const meta::BehaviourDescription& type) {
    if (is_foreign(actor)) {
        detail::refuse_across_lanes(actor, fmt::format("get the {} of", type.name),
                                    "send it a message, or read it with has, peek or value");
    }
    const detail::Table* table = visible_table(actor);
    const int place = table == nullptr ? -1 : table->place(type);
    return place < 0 ? nullptr : reachable(actor, *table, place);
}

}  // namespace

bool detail::actor_has(Actor actor, const meta::BehaviourDescription& type) {
    const Table* table = visible_table(actor);
    return table != nullptr && table->place(type) >= 0;
}

bool Actor::holds(const meta::BehaviourDescription& type) const {
    return detail::actor_has(*this, type);
}

Behaviour* Actor::behaviour(const meta::BehaviourDescription& type) const {
    Lane* lane = lane_of(*this);
    if (lane == nullptr) {
        return nullptr;
    }
    if (lane->mode != detail::Mode::single && detail::running_lane != lane) [[unlikely]] {
        return behaviour_across_lanes(*this, type);
    }
    const detail::Record* record = lane->actors.find(key_);
    return record == nullptr || (record->dormant && is_concealed(*lane, *record))
               ? nullptr
               : lane->actors.behaviour(*record, type);
}

const void* Actor::field(const meta::BehaviourDescription& type, const void* member,
                         std::size_t size) const {
    const auto listed = std::ranges::find_if(type.fields, [&](const meta::Field& each) {
        return each.address != nullptr && std::memcmp(each.context.data(), member, size) == 0;
    });
    if (listed == type.fields.end()) {
        throw Error{
            fmt::format("peek needs a member that {}::describe lists as a field; "
                        "value reads one that has a getter",
                        type.name)};
    }
    const detail::Table* table = visible_table(*this);
    const int place = table == nullptr ? -1 : table->place(type);
    if (place < 0) {
        return nullptr;
    }
    const detail::Type& actual = *table->types[place];
    const meta::Field& own = actual.description == &type ? *listed : *actual.field(listed->name);
    require_published(*this, actual, own);
    Behaviour* owner = reachable(*this, *table, place);
    if (owner == nullptr && own.type->size != listed->type->size) {
        throw Error{fmt::format("{} describes {} with another type", actual.name, own.name)};
    }
    return owner != nullptr ? listed->address(*listed, owner) : published_field(*this, actual, own);
}

Behaviour& Actor::attach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_reshape(*this, "add a behaviour to");
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        lane.lifecycle.add(key_, lane.engine.catalog.type(type), false);
    }
    lane.engine.conclude();
    Behaviour* added = behaviour(type);
    if (added == nullptr) {
        throw Error{fmt::format("{} was removed or destroyed as it started", type.name)};
    }
    return *added;
}

void Actor::detach(const meta::BehaviourDescription& type) const {
    Lane& lane = lane_to_reshape(*this, "remove a behaviour from");
    if (behaviour(type) != nullptr) {
        lane.lifecycle.remove(key_, lane.engine.catalog.type(type));
        lane.engine.conclude();
    }
}

bool Actor::has(std::string_view type) const {
    const Lane* lane = lane_of(*this);
    const meta::BehaviourDescription* found =
        lane == nullptr ? nullptr : Access::data(lane->engine.registry).types.behaviours.find(type);
    return found != nullptr && holds(*found);
}

void Actor::add(std::string_view type) const {
    const Lane& lane = lane_to_reshape(*this, "add a behaviour to");
    static_cast<void>(attach(*lane.engine.catalog.behaviour(type).description));
}

void Actor::remove(std::string_view type) const {
    if (has(type)) {
        detach(*lane_of(*this)->engine.catalog.behaviour(type).description);
    }
}

void Actor::set(std::string_view property, const Value& value) const {
    if (needs_alone(*this)) {
        const detail::Alone alone{anchor_->lane->engine.world};
        set(property, value);
        return;
    }
    Lane& lane = lane_to_change(*this, "set a property of", "send it Set");
    const auto [type, field] = find_property(*this, property);
    if (field->state) {
        throw Error{fmt::format("{} is state, which only its behaviour writes", property)};
    }
    Behaviour* owner = behaviour(*type->description);
    if (owner == nullptr && !field->well_known) {
        refuse_absent(*this, *type);
    }
    Value checked = value;
    detail::CodeSource source{lane.engine};
    try {
        detail::check_value(*field, checked, source);
    } catch (const Error& error) {
        throw Error{fmt::format("cannot set {} of {}: {}", property, path(), error.what())};
    }
    {
        const Lifecycle::Hold hold{lane.lifecycle};
        detail::write_field(*field,
                            owner != nullptr ? owner : &lane.lifecycle.add(key_, *type, true),
                            checked, *this);
    }
    lane.engine.conclude();
}

Value Actor::value(std::string_view property) const {
    const detail::Table* table = visible_table(*this);
    if (table == nullptr) {
        return {};
    }
    const auto [type, field] = find_property(*this, property);
    require_published(*this, *type, *field);
    const int place = table->place(*type->description);
    if (place < 0 && !field->well_known) {
        refuse_absent(*this, *type);
    }
    if (place < 0) {
        return {};
    }
    if (const Behaviour* owner = reachable(*this, *table, place)) {
        return detail::read_field(*field, owner);
    }
    const detail::Type& actual = *table->types[place];
    const meta::Field& own = *actual.field(field->name);
    require_published(*this, actual, own);
    return {*own.type, published_field(*this, actual, own)};
}

}  // namespace troupe
