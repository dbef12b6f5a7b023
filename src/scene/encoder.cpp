#include "scene/encoder.hpp"

#include "scene/defaults.hpp"
#include "scene/exact_forms.hpp"
#include "scene/scene_state.hpp"
#include "scene/unicode.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

using List = Value::List;
using Map = Value::Map;

Value tagged(const char* tag, Value value) {
    Map entry;
    entry.emplace_back(tag, std::move(value));
    return entry;
}

Value exact_text(const std::string& text) {
    return is_utf8(text) ? Value{text} : tagged("bytes", to_hexadecimal(text));
}

std::string property_name(const Property& property) {
    return property.type->name + '.' + property.field->name;
}

}  // namespace

std::vector<const meta::Method*> listeners_for(const Type& type,
                                               const meta::MessageDescription& message) {
    std::vector<const meta::Method*> found;
    for (const meta::Method& method : type.description->methods) {
        if (method.role != meta::Method::Role::wrapper &&
            (method.message == nullptr || method.message == &message)) {
            found.push_back(&method);
        }
    }
    return found;
}

Encoder::Encoder(World& world, Attachments& attachments)
    : engine_{Access::engine(world)}, attachments_{attachments} {
    for (const Prefab& prefab : attachments.prefabs) {
        prefabs_.emplace(Access::source(prefab).get(), prefabs_.size());
    }
    for (std::size_t index = 0; index < attachments.files.size(); ++index) {
        files_.emplace(attachments.files[index].path, index);
    }
}

Value Encoder::reference(Actor actor) {
    const Lane* lane = lane_of(actor);
    return lane == nullptr || &lane->engine != &engine_ ? Value{} : number(actor);
}

Value Encoder::reference(Ticket ticket) {
    const Lane* lane = lane_of(ticket);
    return lane == nullptr || &lane->engine != &engine_ ? Value{} : number(ticket);
}

Value Encoder::reference(const Prefab& prefab) {
    if (!prefab) {
        return {};
    }
    const auto [entry, added] =
        prefabs_.try_emplace(Access::source(prefab).get(), attachments_.prefabs.size());
    if (added) {
        attachments_.prefabs.push_back(prefab);
    }
    return entry->second;
}

Value Encoder::file(const std::string& path) {
    if (path.empty()) {
        return {};
    }
    const auto [entry, added] = files_.try_emplace(path, attachments_.files.size());
    if (added) {
        attachments_.files.push_back({path});
    }
    return entry->second;
}

void Encoder::encode(Value& value, const meta::Field& field, const meta::FieldType& type) {
    Value::Data& data = value.data();
    if (value.is_null()) {
        return;
    }
    switch (type.kind) {
    case meta::Kind::optional:
        encode(value, field, *type.element);
        break;
    case meta::Kind::string:
        value = exact_text(std::get<std::string>(data));
        break;
    case meta::Kind::actor:
        value = reference(std::get<Actor>(data));
        break;
    case meta::Kind::ticket:
        value = reference(std::get<Ticket>(data));
        break;
    case meta::Kind::prefab:
        value = reference(std::get<Prefab>(data));
        break;
    case meta::Kind::asset:
        if (field.may_be_absent) {
            scene_state(engine_.world).library.optional_files.insert(std::get<std::string>(data));
        }
        value = file(std::get<std::string>(data));
        break;
    case meta::Kind::list:
        for (Value& item : std::get<List>(data)) {
            encode(item, field, *type.element);
        }
        break;
    case meta::Kind::map:
    case meta::Kind::structure:
        for (auto& [key, item] : std::get<Map>(data)) {
            const meta::Field& inner =
                type.element != nullptr ? field : *find_field(type.structure(), key);
            encode(item, inner, type.element != nullptr ? *type.element : *inner.type);
        }
        if (std::optional<List> pairs = as_pairs(std::get<Map>(data), exact_text)) {
            value = std::move(*pairs);
        }
        break;
    case meta::Kind::any:
        value = untyped(value);
        break;
    default:
        break;
    }
}

/// With no type to go by, whatever JSON would blur says what it is.
Value Encoder::untyped(const Value& value) {
    const auto tag = [&]<class Held>(const Held& held) -> Value {
        if constexpr (std::is_same_v<Held, std::string>) {
            const PrefabLibrary& library = scene_state(engine_.world).library;
            const bool named = !held.empty() && (library.named_files.contains(held) ||
                                                 library.optional_files.contains(held));
            return named ? tagged("file", file(held)) : exact_text(held);
        } else if constexpr (std::is_same_v<Held, List>) {
            List items;
            for (const Value& item : held) {
                items.push_back(untyped(item));
            }
            return items;
        } else if constexpr (std::is_same_v<Held, Map>) {
            List entries;
            for (const auto& [key, item] : held) {
                entries.emplace_back(List{exact_text(key), untyped(item)});
            }
            return tagged("map", std::move(entries));
        } else if constexpr (std::is_same_v<Held, Actor>) {
            return tagged("actor", reference(held));
        } else if constexpr (std::is_same_v<Held, Ticket>) {
            return tagged("ticket", reference(held));
        } else if constexpr (std::is_same_v<Held, Prefab>) {
            return tagged("prefab", reference(held));
        } else if constexpr (std::is_same_v<Held, Value::Floats>) {
            return tagged("floats", value);
        } else if constexpr (std::is_floating_point_v<Held>) {
            return tagged(std::is_same_v<Held, float> ? "float" : "double", value);
        } else {
            return value;
        }
    };
    return std::visit(tag, value.data());
}

Value Encoder::field(const meta::Field& field, Value value) {
    encode(value, field, *field.type);
    return value;
}

Map Encoder::fields(const Type& type, const Behaviour& behaviour) {
    Map entries{{"type", type.name}};
    entries.reserve(type.fields.size() + 1);
    for (const meta::Field* each : type.fields) {
        if (each != type.fields.front() || !behaviour.enabled) {
            entries.emplace_back(each->name, field(*each, read_field(*each, &behaviour)));
        }
    }
    return entries;
}

void Encoder::add_message(Map& entry, const meta::MessageDescription& type, const void* message) {
    if (engine_.catalog.knows(type)) {
        Map with;
        for (const meta::Field& each : type.fields) {
            with.emplace_back(each.name, field(each, read_field(each, message)));
        }
        entry.emplace_back("send", name_in_files(engine_.catalog, type));
        entry.emplace_back("with", std::move(with));
    }
}

Map Encoder::wire(const LiveWire& wire) {
    const WirePlan& plan = wire.plan;
    Map entry{{"on", name_in_files(engine_.catalog, *plan.on)}, {"to", reference(wire.target)}};
    if (plan.send != nullptr) {
        entry.emplace_back("send", name_in_files(engine_.catalog, *plan.send));
    }
    // Lists, because their order counts.
    for (const auto& [key, values] : {std::pair{"when", &plan.when}, {"with", &plan.with}}) {
        List pairs;
        for (const auto& [part, value] : *values) {
            pairs.emplace_back(List{part->name, field(*part, value)});
        }
        entry.emplace_back(key, std::move(pairs));
    }
    List copies;
    for (const auto& [to, from] : plan.copies) {
        copies.emplace_back(List{to->name, from->name});
    }
    entry.emplace_back("copies", std::move(copies));
    if (plan.everywhere) {
        entry.emplace_back("everywhere", true);
    }
    return entry;
}

List Encoder::links(Actor actor) {
    Lane& lane = *lane_of(actor);
    const std::uint32_t slot = slot_of(Access::key(actor));
    List all;
    if (!lane.actors.record(slot).linked) {
        return all;
    }
    for (const Links::Group& group : lane.links.groups(slot)) {
        for (const Link& link : group.links) {
            if (link.wire) {
                all.emplace_back(wire(*link.wire));
            } else if (link.listener.key != 0) {
                all.push_back(reference(Access::handle<Ticket>(
                    engine_.lane(link.listener.lane).anchor, link.listener.key)));
            }
        }
    }
    return all;
}

List Encoder::behaviours(Actor living) {
    List all;
    const Table& table = table_of(living);
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        all.emplace_back(fields(*table.types[place], behaviour_at(living, place)));
    }
    return all;
}

Map Encoder::actor(Actor actor) {
    Lane& lane = *lane_of(actor);
    const std::uint32_t slot = slot_of(Access::key(actor));
    Map entry{{"id", reference(actor)}};
    if (exists(actor)) {
        entry.emplace_back("parent", reference(parent_of(actor)));
        const Extras* extras = lane.actors.find_extras(slot);
        if (extras != nullptr && !extras->name.empty()) {
            entry.emplace_back(extras->numbered ? "stem" : "name", exact_text(extras->name));
        }
        if (extras != nullptr && extras->tags && !extras->tags->empty()) {
            List texts;
            std::ranges::transform(*extras->tags, std::back_inserter(texts), exact_text);
            entry.emplace_back("tags", std::move(texts));
        }
        if (lane.actors.record(slot).suspended) {
            entry.emplace_back("suspended", true);
        }
        entry.emplace_back(actor ? "behaviours" : "away", actor ? behaviours(actor) : Value{true});
    } else {
        entry.emplace_back("echoing", lane.actors.record(slot).echoing);
    }
    if (List all = links(actor); !all.empty()) {
        entry.emplace_back("links", std::move(all));
    }
    return entry;
}

Map Encoder::booking(const Lane& lane, const Booking& booking) {
    Map entry{{"id", reference(Access::handle<Ticket>(lane.anchor, booking.key))},
              {"to", reference(booking.owner)},
              {"from", reference(booking.other)}};
    if (booking.method == nullptr) {
        entry.emplace_back("steps", booking.due - (booking.paused ? 0 : engine_.clock.ticks));
        add_message(entry, *booking.message.type(), booking.message.data());
    } else {
        const auto methods = listeners_for(*booking.type, *booking.hears);
        entry.emplace_back("behaviour", booking.type->name);
        entry.emplace_back("hears", name_in_files(engine_.catalog, *booking.hears));
        entry.emplace_back("method", std::ranges::find(methods, booking.method) - methods.begin());
    }
    return entry;
}

Map Encoder::binding(const Binder& binder) {
    return {{"holder", reference(binder.holder)},
            {"property", property_name(binder.plan.to)},
            {"source", reference(binder.source)},
            {"from", property_name(binder.plan.from)},
            {"format", binder.plan.format}};
}

}  // namespace troupe::detail
