#include "save/decoder.hpp"

#include "base/unicode.hpp"
#include "core/values.hpp"
#include "read/load.hpp"
#include "replay/exact_forms.hpp"

#include <fmt/core.h>

namespace troupe::scene {
namespace {

using List = Value::List;
using Map = Value::Map;
using meta::Kind;

/// Takes the place of a timer's message that was not registered.
struct Unheard {
    static void describe(MessageType<Unheard>& type) { type.name("Unheard"); }
};

Value checked(const meta::Field& field, Value value) {
    ext::ValueSource source;
    source.verbatim = true;
    ext::check_value(field, value, source);
    return value;
}

template <class T>
Value checked_as(const Value& value) {
    meta::Field field;
    field.type = &detail::field_type<T>;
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

Value floats_in(const Value& list, Value::Floats::Meaning meaning) {
    const Value items = checked_as<std::vector<float>>(list);
    Value::Floats floats{.meaning = meaning};
    for (const Value& item : std::get<List>(items.data())) {
        if (floats.size == floats.items.size()) {
            throw Error{R"("floats" has at most four)"};
        }
        floats.items.at(floats.size++) = std::get<float>(item.data());
    }
    return core::holding(floats);
}

}  // namespace

Decoder::Decoder(Document& document, const Attachments& attachments)
    : document_{document}, world_{document.load.world}, attachments_{attachments} {}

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
    if (const auto* found = std::ranges::find(float_tags, tag); found != float_tags.end()) {
        return floats_in(object->front().second,
                         static_cast<Value::Floats::Meaning>(found - float_tags.begin()));
    }
    if (tag == "float" || tag == "double" || tag == "bytes") {
        const Value& held = object->front().second;
        return tag == "float"    ? checked_as<float>(held)
               : tag == "double" ? checked_as<double>(held)
                                 : Value{base::from_hexadecimal(held.as<std::string>())};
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

// A value of the wrong shape is left for the check that follows.
void Decoder::decode(Value& value, const meta::Field& field, Json at) {
    ext::walk(value, field, [&](const ext::ValuePart& part) {
        const Kind kind = part.type.kind;
        auto* entries = std::get_if<Map>(&part.value.data());
        if (kind == Kind::any || (kind == Kind::string && entries != nullptr)) {
            part.value = untyped(part.value);
        } else if (kind == Kind::actor || kind == Kind::ticket || kind == Kind::prefab ||
                   kind == Kind::asset) {
            part.value = handle(kind, part.value);
        } else if (kind == Kind::map && std::holds_alternative<List>(part.value.data())) {
            part.value = from_pairs(part.value, [this](const Value& key) { return untyped(key); });
        } else if (kind == Kind::structure && entries != nullptr) {
            drop_unknown(*entries, part.type.structure(), at);
        }
        return kind != Kind::any;
    });
}

void Decoder::drop_unknown(Map& entries, const meta::MessageDescription& type, Json at) {
    std::erase_if(entries, [&](const auto& entry) {
        const bool unknown = ext::find_field(type, entry.first) == nullptr;
        if (unknown) {
            warn_skipped(at, type.name, entry.first);
        }
        return unknown;
    });
}

void Decoder::warn_skipped(Json at, std::string_view type, std::string_view field) {
    if (skipped_.emplace(type, field).second) {
        document_.faults.warn(
            at.place(), fmt::format(R"({} no longer has "{}", so what was saved in it is left )"
                                    "out; if it was renamed, describe it with `was`",
                                    type, field));
    }
}

Value Decoder::value(const meta::Field& field, Json json) {
    return located(document_, json, [&] {
        Value read = json.to_value();
        decode(read, field, json);
        return checked(field, std::move(read));
    });
}

std::optional<Value> Decoder::kept_value(const meta::Description& type, const meta::Field& field,
                                         Json json) {
    if (!type.dynamic) {
        return std::optional<Value>{std::in_place, value(field, json)};
    }
    try {
        Value read = json.to_value();
        decode(read, field, json);
        return std::optional<Value>{std::in_place, checked(field, std::move(read))};
    } catch (const Error& error) {
        if (skipped_.emplace(type.name, field.name).second) {
            document_.faults.warn(
                json.place(),
                fmt::format("{}.{} gets its default, since what was saved no longer fits: {}",
                            type.name, field.name, error.what()));
        }
        return {};
    }
}

const meta::MessageDescription& Decoder::message_type(Json name) {
    try {
        return core::catalog_of(world_).message(name.text());
    } catch (const Error& error) {
        document_.faults.give_up(name.place(),
                                 fmt::format("{}. Is a module missing?", error.what()));
    }
}

const meta::Field& Decoder::field_of(const meta::MessageDescription& type, Json name) {
    const meta::Field* field = ext::find_field(type, name.text());
    if (field == nullptr) {
        document_.faults.give_up(name.place(), core::no_such_field(type, name.text()));
    }
    return *field;
}

AnyMessage Decoder::message(const SavedEntry& entry) {
    if (!entry.find("send")) {
        return AnyMessage{detail::message_description<Unheard>()};
    }
    const meta::MessageDescription& type = message_type(entry.at("send", JsonKind::string));
    const Json with = entry.at("with", JsonKind::object);
    return located(document_, with, [&] {
        Value fields = with.to_value();
        drop_unknown(std::get<Map>(fields.data()), type, with);
        std::erase_if(std::get<Map>(fields.data()), [&](const auto& each) {
            return type.dynamic &&
                   !kept_value(type, *ext::find_field(type, each.first), *with.find(each.first));
        });
        for (auto& [name, given] : std::get<Map>(fields.data())) {
            decode(given, *ext::find_field(type, name), with);
        }
        ext::ValueSource source;
        source.verbatim = true;
        ext::check_fields(type, fields, source);
        AnyMessage made{type};
        ext::write_fields(type, made.data(), fields, {});
        ext::mark_authored(made);
        return made;
    });
}

}  // namespace troupe::scene
