// The half of Decoder that reads values.

#include "scene/decoder.hpp"

#include "core/plain_values.hpp"
#include "scene/exact_forms.hpp"
#include "scene/load.hpp"
#include "scene/unicode.hpp"

#include <fmt/core.h>

namespace troupe::detail {
namespace {

using List = Value::List;
using Map = Value::Map;
using meta::Kind;

/// Takes the place of a timer's message that was not registered.
struct Unheard {
    static void describe(MessageType<Unheard>& type) { type.name("Unheard"); }
};

Value checked(const meta::Field& field, Value value) {
    ValueSource source;
    source.verbatim = true;
    check_value(field, value, source);
    return value;
}

template <class T>
Value checked_as(const Value& value) {
    meta::Field field;
    field.type = &field_type<T>;
    return checked(field, value);
}

template <class T>
const T& attached(const std::vector<T>& all, const Value& number, std::string_view what) {
    const auto index = number.as<std::uint64_t>();
    if (index >= all.size()) {
        throw Error{fmt::format("the save is damaged: it has no {} {}", what, index)};
    }
    return all[index];
}

Value floats_in(const Value& list) {
    const Value items = checked_as<std::vector<float>>(list);
    Value::Floats floats;
    for (const Value& item : std::get<List>(items.data())) {
        if (floats.size == floats.items.size()) {
            throw Error{R"("floats" has at most four)"};
        }
        floats.items.at(floats.size++) = std::get<float>(item.data());
    }
    return holding(floats);
}

}  // namespace

Decoder::Decoder(Document& document, const Attachments& attachments)
    : document_{document},
      engine_{Access::engine(document.load.world)},
      attachments_{attachments} {}

Value Decoder::handle(Kind kind, const Value& number) {
    if (number.is_null()) {
        return {};
    }
    return kind == Kind::actor    ? Value{actor_numbered(number)}
           : kind == Kind::ticket ? Value{ticket_numbered(number)}
           : kind == Kind::prefab ? Value{attached(attachments_.prefabs, number, "prefab")}
                                  : Value{attached(attachments_.files, number, "file")};
}

Actor Decoder::actor(Json reference) {
    return located(document_, reference, [&] {
        return reference.is(JsonKind::null) ? Actor{} : actor_numbered(reference.to_value());
    });
}

Ticket Decoder::ticket(Json reference) {
    return located(document_, reference, [&] { return ticket_numbered(reference.to_value()); });
}

Prefab Decoder::prefab(Json reference) {
    return located(document_, reference,
                   [&] { return attached(attachments_.prefabs, reference.to_value(), "prefab"); });
}

Value Decoder::untyped(const Value& value) {
    if (const auto* items = std::get_if<List>(&value.data())) {
        List all;
        for (const Value& item : *items) {
            all.push_back(untyped(item));
        }
        return all;
    }
    const auto* object = std::get_if<Map>(&value.data());
    if (object == nullptr) {
        return value;
    }
    const std::string_view tag = object->size() == 1 ? object->front().first : std::string_view{};
    for (const auto& [name, kind] : {std::pair{"actor", Kind::actor},
                                     {"ticket", Kind::ticket},
                                     {"prefab", Kind::prefab},
                                     {"file", Kind::asset}}) {
        if (tag == name) {
            return handle(kind, object->front().second);
        }
    }
    if (tag == "float" || tag == "double" || tag == "floats" || tag == "bytes") {
        const Value& held = object->front().second;
        return tag == "float"    ? checked_as<float>(held)
               : tag == "double" ? checked_as<double>(held)
               : tag == "floats" ? floats_in(held)
                                 : Value{from_hexadecimal(held.as<std::string>())};
    }
    const auto* pairs = tag == "map" ? std::get_if<List>(&object->front().second.data()) : nullptr;
    if (pairs == nullptr) {
        throw Error{"the save is damaged: this value does not say what it is"};
    }
    Map entries = from_pairs(*pairs, [this](const Value& key) { return untyped(key); });
    for (auto& entry : entries) {
        entry.second = untyped(entry.second);
    }
    return entries;
}

// What has the wrong shape is left for the check that follows.
void Decoder::decode(Value& value, const meta::FieldType& type, Json at) {
    auto* items = std::get_if<List>(&value.data());
    auto* entries = std::get_if<Map>(&value.data());
    if (type.kind == Kind::optional) {
        decode(value, *type.element, at);
    } else if (type.kind == Kind::any || (type.kind == Kind::string && entries != nullptr)) {
        value = untyped(value);
    } else if (type.kind == Kind::actor || type.kind == Kind::ticket || type.kind == Kind::prefab ||
               (type.kind == Kind::asset && !value.is_null())) {
        value = handle(type.kind, value);
    } else if (type.kind == Kind::list && items != nullptr) {
        for (Value& item : *items) {
            decode(item, *type.element, at);
        }
    } else if (type.kind == Kind::map && items != nullptr) {
        value = from_pairs(value, [this](const Value& key) { return untyped(key); });
        decode(value, type, at);
    } else if (type.kind == Kind::map && entries != nullptr) {
        for (auto& entry : *entries) {
            decode(entry.second, *type.element, at);
        }
    } else if (type.kind == Kind::structure && entries != nullptr) {
        decode_structure(*entries, type.structure(), at);
    }
}

void Decoder::decode_structure(Map& entries, const meta::MessageDescription& type, Json at) {
    for (auto entry = entries.begin(); entry != entries.end();) {
        if (const meta::Field* field = find_field(type, entry->first)) {
            decode((entry++)->second, *field->type, at);
        } else {
            pass_over(at, type.name, entry->first);
            entry = entries.erase(entry);
        }
    }
}

void Decoder::pass_over(Json at, std::string_view type, std::string_view field) {
    if (passed_over_.emplace(type, field).second) {
        document_.faults.warn(
            at.place(), fmt::format(R"({} no longer has "{}", so what was saved in it is left )"
                                    "out; if it was renamed, describe it with `was`",
                                    type, field));
    }
}

Value Decoder::value(const meta::Field& field, Json json) {
    return located(document_, json, [&] {
        Value read = json.to_value();
        decode(read, *field.type, json);
        return checked(field, std::move(read));
    });
}

const meta::MessageDescription& Decoder::message_type(Json name) {
    try {
        return engine_.catalog.message(name.text());
    } catch (const Error& error) {
        document_.faults.give_up(name.place(),
                                 fmt::format("{}. Is a module missing?", error.what()));
    }
}

const meta::Field& Decoder::field_of(const meta::MessageDescription& type, Json name) {
    const meta::Field* field = find_field(type, name.text());
    if (field == nullptr) {
        document_.faults.give_up(name.place(), no_such_field(type, name.text()));
    }
    return *field;
}

AnyMessage Decoder::message(const SavedEntry& entry) {
    if (!entry.find("send")) {
        return AnyMessage{message_description<Unheard>()};
    }
    const meta::MessageDescription& type = message_type(entry.at("send", JsonKind::string));
    const Json with = entry.at("with", JsonKind::object);
    return located(document_, with, [&] {
        Value fields = with.to_value();
        decode_structure(std::get<Map>(fields.data()), type, with);
        ValueSource source;
        source.verbatim = true;
        check_fields(type, fields, source);
        AnyMessage made{type};
        write_fields(type, made.data(), fields, {});
        mark_authored(made);
        return made;
    });
}

}  // namespace troupe::detail
