#include "read/wire_reader.hpp"

#include <troupe/core/messages.hpp>
#include "core/parts.hpp"
#include "read/address_reader.hpp"
#include "read/load.hpp"

#include <fmt/core.h>

namespace troupe::scene {
namespace {

constexpr std::array<std::string_view, 9> wire_keys{"on",         "to",    "send", "with", "when",
                                                    "everywhere", "using", "if",   "after"};

/// Kinds in one family are written alike in JSON, so a value of one kind may fit another.
meta::Kind family_of(const meta::FieldType& type) {
    using enum meta::Kind;
    switch (type.kind) {
    case optional:
        return family_of(*type.element);
    case integer:
        return real;
    case enumeration:
    case asset:
        return string;
    case vector:
    case quaternion:
        return list;
    case structure:
        return map;
    default:
        return type.kind;
    }
}

/// Reads {"$from": "field"}, and gives that field of the incoming message, or null after a fault.
const meta::Field* read_copy(Document& document, const meta::Field& to, Json json,
                             const meta::MessageDescription& on) {
    constexpr std::array<std::string_view, 1> keys{"$from"};
    const auto [name] = document.members(
        json, keys, [&](Json key) { document.unknown_key(key, "a copied field", keys); });
    if (!document.has(name, JsonKind::string, R"("$from")")) {
        return nullptr;
    }
    const meta::Field* from = ext::find_field(on, name->text());
    if (from == nullptr) {
        document.error(*name, core::no_such_field(on, name->text()));
    } else if (!may_fit(*from, to)) {
        document.error(*name, fmt::format(R"({}.{} is not the kind of value that "{}" takes)",
                                          on.name, from->name, to.name));
        return nullptr;
    }
    return from;
}

void read_target_field(Document& document, Json to, core::WirePlan& plan) {
    meta::Field target;
    target.name = "to";
    target.type = &detail::field_type<Actor>;
    if (to.size() == 0) {
        document.error(to, R"("to" is a path, or {"$from": "field"})");
    }
    plan.to_field = read_copy(document, target, to, *plan.on);
    if (plan.to_field != nullptr && family_of(*plan.to_field->type) == meta::Kind::string) {
        document.error(
            to, fmt::format("{}.{} is text, and not an actor", plan.on->name, plan.to_field->name));
    }
}

/// A `Set` names its property in a value, so the message's own description cannot check it.
void check_set(Document& document, Json with, Wire& wire) {
    const std::optional<Json> name = with.find("property");
    core::Property property;
    if (!name || !name->is(JsonKind::string) || !document.faults.attempt(name->place(), [&] {
            property = document.catalog.property(name->text());
        })) {
        return;
    }
    if (property.field->state) {
        document.error(*name,
                       fmt::format("{} is state, which only its behaviour writes", name->text()));
        return;
    }
    wire.sets = property;
    for (auto& [field, value] : wire.plan.with) {
        if (field->name == "value") {
            if (auto checked =
                    document.value(core::described_part(property), *with.find("value"))) {
                value = std::move(checked->value);
                wire.sets_references = checked->references;
                wire.references |= checked->references;
            }
        }
    }
}

ext::SharedExpression read_computed(Document& document, Json json, AddressReader& reader,
                                    const meta::MessageDescription& on) {
    constexpr std::array<std::string_view, 1> keys{"$value"};
    const auto [text] = document.members(
        json, keys, [&](Json other) { document.unknown_key(other, "a computed field", keys); });
    return reader.expression(*text, "$value", &on);
}

/// Warns of a key that looks like "$from" or "$value", and would be sent as it is.
void warn_of_dollars(Document& document, Json json) {
    const bool is_object = json.is(JsonKind::object);
    if (!is_object && !json.is(JsonKind::list)) {
        return;
    }
    for (const Json item : json) {
        if (is_object && item.text().starts_with('$')) {
            document.faults.warn(
                item.place(),
                fmt::format(
                    R"("{}" is sent as it is; "$from" and "$value" work for a field, and for an entry of a field's object)",
                    item.text()));
        }
        warn_of_dollars(document, is_object ? item.value() : item);
    }
}

/// Reads the "$from" and "$value" among the entries of an untyped field's object.
void read_entries(Document& document, const meta::Field& field, Json object, core::WirePlan& plan,
                  AddressReader& reader) {
    for (const Json key : object) {
        ext::SharedExpression expression;
        if (key.value().find("$value")) {
            expression = read_computed(document, key.value(), reader, *plan.on);
        } else if (key.value().find("$from")) {
            if (const meta::Field* from = read_copy(document, field, key.value(), *plan.on)) {
                expression = core::compile(
                    document.catalog, std::string{core::copy_prefix} + from->name, {}, plan.on);
            }
        } else {
            warn_of_dollars(document, key.value());
        }
        if (expression) {
            plan.computed.push_back({&field, std::move(expression), std::string{key.text()}});
        }
    }
}

void read_with(Document& document, Json with, Wire& wire, AddressReader& reader) {
    core::WirePlan& plan = wire.plan;
    const meta::MessageDescription& sent = plan.sent();
    document.each_field(sent, with, [&](const meta::Field& field, Json key) {
        if (key.value().find("$from")) {
            if (const meta::Field* from = read_copy(document, field, key.value(), *plan.on)) {
                plan.copies.emplace_back(&field, from);
            }
        } else if (key.value().find("$value")) {
            plan.computed.push_back(
                {&field, read_computed(document, key.value(), reader, *plan.on)});
        } else if (auto checked = document.value(field, key.value())) {
            wire.references |= checked->references;
            if (field.type->kind == meta::Kind::any && key.value().is(JsonKind::object)) {
                read_entries(document, field, key.value(), plan, reader);
            }
            plan.with.emplace_back(&field, std::move(checked->value));
            wire.with_places.push_back(checked->place);
        }
    });
    if (&sent == &detail::message_description<Set>()) {
        check_set(document, with, wire);
    }
}

bool is_skipped(Document& document, Json wire) {
    const auto text = [](const std::optional<Json>& json) {
        return json && json->is(JsonKind::string) ? json : std::nullopt;
    };
    const std::optional<Json> on = text(wire.find("on"));
    const std::optional<Json> send = text(wire.find("send"));
    const std::optional<Json> to = text(wire.find("to"));
    const std::optional<Json> with = wire.find("with");
    const std::optional<Json> sets =
        with && send && send->text() == "Set" ? text(with->find("property")) : std::nullopt;
    return (on && document.skips_message(*on)) || (send && document.skips_message(*send)) ||
           (to && to->text().starts_with('@') &&
            document.skips_subsystem(*to, to->text().substr(1))) ||
           (sets && document.skips_property(*sets, sets->text()));
}

std::optional<Wire> read_wire(Document& document, Json json) {
    const auto [on, to, send, with, when, everywhere, uses, condition, after] = document.members(
        json, wire_keys, [&](Json key) { document.unknown_key(key, "a wire", wire_keys); });
    Wire wire{.place = json.place(), .to_place = to.value_or(json).place()};
    const bool copies_target = to && to->is(JsonKind::object);
    if (!copies_target && document.has(to, JsonKind::string, R"("to")")) {
        wire.to = to->text();
    }
    core::WirePlan& plan = wire.plan;
    plan.everywhere = document.has(everywhere, JsonKind::boolean, R"("everywhere")") &&
                      everywhere->to_value().as<bool>();
    if (!on) {
        document.error(json, R"(a wire needs "on": the message that sets it off)");
    } else if (!send && (!to || to->text() == ".")) {
        document.error(json, R"(this wire would send its message to itself for ever; give it a )"
                             R"("to" or a "send")");
    }
    plan.on = on ? document.message(*on, R"("on")") : nullptr;
    plan.send = send ? document.message(*send, R"("send")") : nullptr;
    if (plan.on == nullptr || (send && plan.send == nullptr)) {
        return std::nullopt;
    }
    if (document.has(when, JsonKind::object, R"("when")")) {
        document.each_field(*plan.on, *when, [&](const meta::Field& field, Json key) {
            if (auto checked = document.value(field, key.value())) {
                wire.references |= checked->references;
                wire.plan.when.emplace_back(&field, std::move(checked->value));
                wire.when_places.push_back(checked->place);
            }
        });
    }
    if (copies_target) {
        read_target_field(document, *to, plan);
    }
    plan.after = after ? document.number<double>(*after, "after", 0, {}).value_or(0) : 0;
    AddressReader reader{document, plan.readings, wire.paths};
    reader.add_using(uses);
    plan.condition = condition ? reader.expression(*condition, "if", plan.on) : nullptr;
    if (document.has(with, JsonKind::object, R"("with")")) {
        read_with(document, *with, wire, reader);
    }
    // If a `Set` names an unknown property, report only that fault.
    if (plan.send != nullptr && (wire.sets.field != nullptr || !with || !with->find("property") ||
                                 !plan.copies.empty() || !plan.computed.empty())) {
        check_complete(document, *plan.send, *send, with);
    }
    return reader.is_whole() ? std::optional{std::move(wire)} : std::nullopt;
}

}  // namespace

bool may_fit(const meta::Field& from, const meta::Field& to) {
    using enum meta::Kind;
    const meta::Kind given = family_of(*from.type);
    const meta::Kind wanted = family_of(*to.type);
    return given == wanted || given == any || wanted == any || (given == real && to.uniform) ||
           (given == string && (wanted == actor || wanted == prefab || wanted == color)) ||
           (given == list && wanted == color) || (given == color && wanted == string);
}

void check_complete(Document& document, const meta::MessageDescription& type, Json send,
                    const std::optional<Json>& with) {
    // A misspelt key, and a "with" that is not an object, have already been reported.
    std::size_t given = 0;
    if (with && !with->is(JsonKind::object)) {
        return;
    }
    if (with) {
        for ([[maybe_unused]] const Json key : *with) {
            ++given;
        }
    }
    if (&type == &detail::message_description<Set>() && given < 2) {
        document.error(send, R"(a Set needs "with": {"property": …, "value": …})");
    } else if (&type == &detail::message_description<Spawn>() && given == 0) {
        document.error(send, R"(a Spawn needs "with": {"prefab": …})");
    }
}

void read_wires(Document& document, Json list, Blueprint& actor) {
    for (const Json json : list) {
        document.faults.throw_if_full();
        if (document.expect(json, JsonKind::object, "a wire") &&
            !(document.load.reading.skip_unknown && is_skipped(document, json))) {
            if (std::optional<Wire> wire = read_wire(document, json)) {
                actor.wires.push_back(std::make_shared<const Wire>(std::move(*wire)));
            }
        }
    }
}

}  // namespace troupe::scene
