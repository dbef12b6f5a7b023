#include "core/plans.hpp"

#include <troupe/ext/worlds.hpp>

#include "actors/properties.hpp"
#include "core/actors.hpp"
#include "core/parts.hpp"
#include "reflect/dynamic_type.hpp"

#include <fmt/core.h>

namespace troupe::core {

namespace {

const meta::Field& successor(const meta::Description& type, const meta::Field& field) {
    const meta::Field* found = find_field(type, field.name);
    if (found == nullptr) {
        throw Error{fmt::format(R"({} no longer has "{}")", type.name, field.name)};
    }
    return *found;
}

void update_property(Property& property) {
    const Type& type = *property.type;
    if (type.description->dynamic && property.field != type.fields.front()) {
        property.field = &successor(*type.description, *property.field);
        static_cast<void>(described_part(property));
    }
}

class FieldCopy final : public ext::Expression {
public:
    using Expression::Expression;

    [[nodiscard]] Value value(World& /*world*/, const ext::Scope& scope,
                              const meta::FieldType& /*type*/) const override {
        return read_field(field_in(*scope.type), scope.message);
    }
    [[nodiscard]] bool holds(World& world, const ext::Scope& scope) const override {
        const Value found = value(world, scope, field_type<Value>);
        return !found.is_null() && found != Value{false};
    }
    [[nodiscard]] const meta::Field& field_in(const meta::MessageDescription& type) const {
        const std::string name = text().substr(copy_prefix.size());
        const meta::Field* field = find_field(type, name);
        if (field == nullptr) {
            throw Error{no_such_field(type, name)};
        }
        return *field;
    }
};

}  // namespace

ext::SharedExpression compile(const Catalog& catalog, const std::string& text,
                              const std::vector<Reading>& readings,
                              const meta::MessageDescription* on) {
    if (on != nullptr && text.starts_with(copy_prefix)) {
        auto copy = std::make_shared<FieldCopy>(text);
        static_cast<void>(copy->field_in(*on));
        return copy;
    }
    std::vector<ext::Parameter> parameters;
    parameters.reserve(readings.size());
    for (const auto& [name, property, source, last] : readings) {
        // A faulty address has been reported, and has no field.
        parameters.push_back(
            {name, property.field != nullptr ? described_part(property).type : &field_type<Value>});
    }
    return ext::language_of(catalog.registry()).compile(text, std::move(parameters), on);
}

void require_readable(Actor reader, Actor source, const Property& property) {
    if (source.lane() != reader.lane() && !is_subsystem(source) && !property.field->published) {
        throw Error{
            fmt::format(R"({} is in another lane, where "using" can read only what is published, )"
                        "and {} is not; bind a variable to it, and use that",
                        source.path(), property.name())};
    }
}

void require_property(Actor actor, const Property& property) {
    // An actor may gain a well-known property later, and is followed from then on.
    if (!ext::has(actor, *property.type->description) && !property.field->well_known) {
        throw Error{fmt::format("{} has no {}", actor.path(), property.type->name)};
    }
    // A subsystem's entries depend on the scene, which a prefab does not know.
    const meta::BehaviourDescription& type = *property.type->description;
    const bool names_entry =
        property.field->name == type.entries || (property.field->declares && !type.subsystem);
    if (names_entry && ext::is_accessible(actor)) {
        read_property(actor, property);
    }
}

void update_plan(WirePlan& plan, const Catalog& catalog) {
    for (Reading& reading : plan.readings) {
        update_property(reading.property);
    }
    if (!plan.on->dynamic && (plan.send == nullptr || !plan.send->dynamic)) {
        return;
    }
    WirePlan next = plan;
    next.on = &catalog.current(*plan.on);
    next.send = plan.send == nullptr ? nullptr : &catalog.current(*plan.send);
    const meta::MessageDescription& sent = next.sent();
    // A field that is gone need not be written. But a condition on it cannot simply be dropped.
    const auto is_gone = [&sent](const auto& entry) {
        return find_field(sent, entry.first->name) == nullptr;
    };
    std::erase_if(next.with, is_gone);
    std::erase_if(next.copies, is_gone);
    std::erase_if(next.computed, [&sent](const Computed& each) {
        return find_field(sent, each.field->name) == nullptr;
    });
    for (const auto& [values, type] : {std::pair{&next.when, next.on}, {&next.with, &sent}}) {
        for (auto& [field, value] : *values) {
            if (const meta::Field* before = std::exchange(field, &successor(*type, *field));
                before != field && !convert(value, *field)) {
                throw Error{fmt::format("{}.{} has changed its type", type->name, field->name)};
            }
        }
    }
    for (auto& [to, from] : next.copies) {
        to = &successor(sent, *to);
        from = &successor(*next.on, *from);
    }
    for (Computed& each : next.computed) {
        each.field = &successor(sent, *each.field);
    }
    next.to_field = next.to_field != nullptr ? &successor(*next.on, *next.to_field) : nullptr;
    plan = std::move(next);
}

void update_plan(BindingPlan& plan) {
    update_property(plan.to);
    for (Reading& reading : plan.readings) {
        update_property(reading.property);
    }
}

}  // namespace troupe::core
