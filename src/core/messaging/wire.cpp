#include "messaging/wire.hpp"

#include "actors/actor_access.hpp"
#include "actors/properties.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {

namespace {

using FieldValues = std::vector<std::pair<const meta::Field*, Value>>;

/// Passes the values through their fields, so that 0.1 in a file equals a float field's 0.1F.
void pass_through(FieldValues& values, const meta::MessageDescription& type, Actor holder) {
    AnyMessage scratch{type};
    for (auto& [field, value] : values) {
        write_field(*field, scratch.data(), value, holder);
        value = read_field(*field, scratch.data());
    }
}

void copy_field(const meta::Field& to, void* target, const meta::Field& from, const void* source,
                Actor origin) {
    Value value = read_field(from, source);
    ValueSource strict;
    check_value(to, value, strict);
    write_field(to, target, value, origin);
}

Value with_entry(Value map, const std::string& key, Value value) {
    if (auto* entries = std::get_if<Value::Map>(&map.data())) {
        if (const auto found = std::ranges::find(*entries, key, &Value::Map::value_type::first);
            found != entries->end()) {
            found->second = std::move(value);
        }
    }
    return map;
}

}  // namespace

LiveWire make_wire(Actor holder, Actor target, const WirePlan& plan) {
    LiveWire wire{target, plan};
    pass_through(wire.plan.when, *plan.on, holder);
    pass_through(wire.plan.with, plan.sent(), holder);
    update_plan(wire.plan, catalog_of(*world_of(holder)));
    return wire;
}

bool LiveWire::matches(const void* message) const {
    return std::all_of(plan.when.begin(), plan.when.end(), [message](const auto& condition) {
        return read_field(*condition.first, message) == condition.second;
    });
}

std::vector<Value> LiveWire::values(Actor holder) const {
    std::vector<Value> all;
    all.reserve(plan.readings.size());
    for (const Reading& reading : plan.readings) {
        all.push_back(holder || reading.source ? read_property(reading.source, reading.property)
                                               : reading.last);
    }
    return all;
}

bool LiveWire::allows(World& world, const ext::Scope& scope) const {
    return !plan.condition || plan.condition->holds(world, scope);
}

Actor LiveWire::target_for(const void* message) const {
    return plan.to_field != nullptr ? read_field(*plan.to_field, message).as<Actor>() : target;
}

AnyMessage LiveWire::compose(World& world, const ext::Scope& scope) const {
    AnyMessage sent =
        plan.send == nullptr ? AnyMessage{*plan.on, scope.message} : AnyMessage{*plan.send};
    for (const auto& [field, value] : plan.with) {
        write_field(*field, sent.data(), value, target);
    }
    for (const auto& [to, from] : plan.copies) {
        copy_field(*to, sent.data(), *from, scope.message, target);
    }
    for (const auto& [field, expression, entry] : plan.computed) {
        Value value = expression->value(world, scope, *field->type);
        if (entry) {
            value = with_entry(read_field(*field, sent.data()), *entry, std::move(value));
        }
        CodeSource source{world};
        check_value(*field, value, source);
        write_field(*field, sent.data(), value, scope.actor);
    }
    if (!plan.forwards()) {
        ext::mark_authored(sent);
    }
    return sent;
}

bool LiveWire::would_fire(Actor holder, const void* message) const try {
    return matches(message) &&
           (!plan.condition ||
            allows(*world_of(holder), {holder, plan.on, message, values(holder)}));
} catch (const std::exception&) {
    return true;
}

void LiveWire::keep_last_values() {
    for (Reading& reading : plan.readings) {
        try {
            // An actor that died before a save has only the values that were saved.
            if (!reading.source && readable(reading.source) != nullptr) {
                Value value = read_property(reading.source, reading.property);
                reading.last = value.is_null() ? reading.last : std::move(value);
            }
        } catch (const std::exception&) {
            // The expression that uses the value reports that it is missing.
            continue;
        }
    }
}

std::string LiveWire::missing_sources() const {
    std::string text;
    for (const Reading& reading : plan.readings) {
        if (!reading.source && reading.last.is_null()) {
            text += fmt::format(R"( (the actor of "{}" is gone))", reading.name);
        }
    }
    return text;
}

}  // namespace troupe::core
