#include "save/encoder.hpp"

#include "base/unicode.hpp"
#include "create/scene_state.hpp"
#include "replay/exact_forms.hpp"
#include "scene/defaults.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

using List = Value::List;
using Map = Value::Map;

Value tagged(std::string_view tag, Value value) {
    Map entry;
    entry.emplace_back(tag, std::move(value));
    return entry;
}

Value exact_text(const std::string& text) {
    return base::is_utf8(text) ? Value{text} : tagged("bytes", base::to_hexadecimal(text));
}

}  // namespace

std::vector<const meta::Method*> listeners_for(const core::Type& type,
                                               const meta::MessageDescription& message) {
    std::vector<const meta::Method*> found;
    for (const meta::Method& method : type.description->methods) {
        if (method.role != meta::Method::Role::wrapper &&
            (method.message == nullptr || method.message->id == message.id)) {
            found.push_back(&method);
        }
    }
    return found;
}

Encoder::Encoder(World& world, Attachments& attachments)
    : world_{world}, attachments_{attachments} {
    for (const Prefab& prefab : attachments.prefabs) {
        prefabs_.emplace(detail::Access::source(prefab).get(), prefabs_.size());
    }
    for (std::size_t index = 0; index < attachments.files.size(); ++index) {
        files_.emplace(attachments.files[index].path, index);
    }
}

Value Encoder::reference(Actor actor) {
    return core::world_of(actor) == &world_ ? number(actor) : Value{};
}

Value Encoder::reference(Ticket ticket) {
    return core::world_of(ticket) == &world_ ? number(ticket) : Value{};
}

Value Encoder::reference(const Prefab& prefab) {
    if (!prefab) {
        return {};
    }
    const auto [entry, added] =
        prefabs_.try_emplace(detail::Access::source(prefab).get(), attachments_.prefabs.size());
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

bool Encoder::encode_part(const ext::ValuePart& part) {
    Value& value = part.value;
    Value::Data& data = value.data();
    if (value.is_null()) {
        return false;
    }
    switch (part.type.kind) {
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
        if (part.field.may_be_absent) {
            scene_state(world_).library.optional_files.insert(std::get<std::string>(data));
        }
        value = file(std::get<std::string>(data));
        break;
    case meta::Kind::list:
    case meta::Kind::map:
    case meta::Kind::structure:
        return true;
    case meta::Kind::any:
        value = untyped(value);
        break;
    default:
        break;
    }
    return false;
}

/// With no type to go by, a value that JSON would make ambiguous is tagged with its kind.
Value Encoder::untyped(const Value& value) {
    const auto tag = [&]<class Held>(const Held& held) -> Value {
        if constexpr (std::is_same_v<Held, std::string>) {
            const PrefabLibrary& library = scene_state(world_).library;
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
            return tagged(float_tags.at(static_cast<std::size_t>(held.meaning)), value);
        } else if constexpr (std::is_floating_point_v<Held>) {
            return tagged(std::is_same_v<Held, float> ? "float" : "double", value);
        } else {
            return value;
        }
    };
    return std::visit(tag, value.data());
}

Value Encoder::field(const meta::Field& field, Value value) {
    const auto leave = [](const ext::ValuePart& part) {
        const auto* entries = std::get_if<Map>(&part.value.data());
        if (auto pairs = entries == nullptr ? std::nullopt : as_pairs(*entries, exact_text)) {
            part.value = std::move(*pairs);
        }
    };
    ext::walk(
        value, field, [this](const ext::ValuePart& part) { return encode_part(part); }, leave);
    return value;
}

Map Encoder::fields(const core::Type& type, const Behaviour& behaviour) {
    Map entries{{"type", type.name}};
    entries.reserve(type.fields.size() + 1);
    for (const meta::Field* each : type.fields) {
        if (each != type.fields.front() || !behaviour.enabled) {
            entries.emplace_back(each->name, field(*each, ext::read_field(*each, &behaviour)));
        }
    }
    return entries;
}

void Encoder::add_message(Map& entry, const meta::MessageDescription& type, const void* message) {
    if (core::catalog_of(world_).knows(type)) {
        Map with;
        for (const meta::Field& each : type.fields) {
            with.emplace_back(each.name, field(each, ext::read_field(each, message)));
        }
        entry.emplace_back("send", core::catalog_of(world_).name_of(type));
        entry.emplace_back("with", std::move(with));
    }
}

Map Encoder::wire(const core::WireState& wire) {
    const core::WirePlan& plan = *wire.plan;
    Map entry{{"on", core::catalog_of(world_).name_of(*plan.on)}, {"to", reference(wire.target)}};
    if (plan.send != nullptr) {
        entry.emplace_back("send", core::catalog_of(world_).name_of(*plan.send));
    }
    // These are lists of pairs, because their order matters.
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
    if (!plan.readings.empty()) {
        entry.emplace_back("using", readings(plan.readings));
    }
    if (plan.condition) {
        entry.emplace_back("if", plan.condition->text());
    }
    if (!plan.computed.empty()) {
        List pairs;
        for (const auto& [part, expression, key] : plan.computed) {
            pairs.emplace_back(List{part->name, key ? Value{Value::Map{{*key, expression->text()}}}
                                                    : Value{expression->text()}});
        }
        entry.emplace_back("computed", std::move(pairs));
    }
    if (plan.to_field != nullptr) {
        entry.emplace_back("to_field", plan.to_field->name);
    }
    if (plan.after > 0) {
        entry.emplace_back("after", plan.after);
    }
    return entry;
}

List Encoder::readings(const std::vector<core::Reading>& all) {
    List entries;
    for (const auto& [name, property, source, last] : all) {
        entries.emplace_back(Map{{"name", name},
                                 {"source", reference(source)},
                                 {"from", property.name()},
                                 {"last", untyped(last)}});
    }
    return entries;
}

List Encoder::links(Actor actor) {
    List all;
    for (const auto& link : core::links_of(actor)) {
        const auto* listener = std::get_if<Ticket>(&link);
        all.push_back(listener != nullptr ? reference(*listener)
                                          : wire(std::get<core::WireState>(link)));
    }
    return all;
}

List Encoder::behaviours(Actor living) {
    List all;
    const core::Table& table = core::table_of(living);
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        all.emplace_back(fields(*table.types[place], ext::behaviour_at(living, place)));
    }
    return all;
}

Map Encoder::actor(Actor actor) {
    const core::ActorState state = core::state_of(actor);
    Map entry{{"id", reference(actor)}};
    if (ext::exists(actor)) {
        entry.emplace_back("parent", reference(state.parent));
        if (!state.name.empty()) {
            entry.emplace_back(state.numbered ? "stem" : "name", exact_text(state.name));
        }
        if (state.tags && !state.tags->empty()) {
            List texts;
            std::ranges::transform(*state.tags, std::back_inserter(texts), exact_text);
            entry.emplace_back("tags", std::move(texts));
        }
        if (state.suspended) {
            entry.emplace_back("suspended", true);
        }
        entry.emplace_back(actor ? "behaviours" : "away", actor ? behaviours(actor) : Value{true});
    } else {
        entry.emplace_back("echoing", state.has_own_messages);
    }
    if (List all = links(actor); !all.empty()) {
        entry.emplace_back("links", std::move(all));
    }
    return entry;
}

Map Encoder::ticket(const core::TicketState& ticket) {
    Map entry{{"id", reference(ticket.id)},
              {"to", reference(ticket.owner)},
              {"from", reference(ticket.other)}};
    if (ticket.method == nullptr) {
        entry.emplace_back("steps", ticket.steps);
        add_message(entry, *ticket.message.type(), ticket.message.data());
    } else {
        const auto methods = listeners_for(*ticket.type, *ticket.hears);
        entry.emplace_back("behaviour", ticket.type->name);
        entry.emplace_back("hears", core::catalog_of(world_).name_of(*ticket.hears));
        entry.emplace_back("method", std::ranges::find(methods, ticket.method) - methods.begin());
    }
    return entry;
}

Map Encoder::binding(const core::Binder& binder) {
    const core::BindingPlan& plan = binder.plan;
    Map entry{{"holder", reference(binder.holder)}, {"property", plan.to.name()}};
    if (plan.value) {
        entry.emplace_back("using", readings(plan.readings));
        entry.emplace_back("value", plan.value->text());
    } else {
        entry.emplace_back("source", reference(plan.readings.front().source));
        entry.emplace_back("from", plan.readings.front().property.name());
    }
    entry.emplace_back("format", plan.format);
    return entry;
}

}  // namespace troupe::scene
