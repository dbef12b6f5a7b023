#include "panels/properties.hpp"

#include "json/writer.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

std::optional<AuthoredProperty> authored_property(const Session& session, const std::string& actor,
                                                  const Types::Property& wanted) {
    const AuthoredActor authored = session.authored(actor).value_or(AuthoredActor{});
    for (const AuthoredBehaviour& behaviour : authored.behaviours) {
        for (const AuthoredProperty& property : behaviour.properties) {
            if (property.field->name == wanted.name &&
                extends(behaviour.description, wanted.owner)) {
                return property;
            }
        }
    }
    return std::nullopt;
}

/// The numbers that the inspector shows for a vector or a rotation.
Value::List numbers_of(const meta::FieldType& type, const Value& value) {
    const bool turns = type.kind == meta::Kind::quaternion;
    const Value::List items =
        json::items_of(value).value_or(Value::List(turns ? 3 : type.count, value));
    return turns && items.size() == 4 ? numbers_of(type, degrees_of(value.as<glm::quat>())) : items;
}

/// Makes to `own` the change that leads from `shown` to `edited`.
Value with_same_change(const meta::Field& field, const Value& shown, const Value& edited,
                       const Value& own) {
    if (own.is_null() || edited.is_null() || shown.is_null()) {
        return edited;
    }
    if (field.type->kind == meta::Kind::map) {
        Value result = own;
        for (const auto& [name, before] : entries_of(shown)) {
            result = edited.find(name) == nullptr ? with_entry(result, name, nullptr) : result;
        }
        for (const auto& [name, now] : entries_of(edited)) {
            const Value* before = shown.find(name);
            result = before == nullptr || *before != now ? with_entry(result, name, &now) : result;
        }
        return result;
    }
    if (field.type->kind != meta::Kind::vector && field.type->kind != meta::Kind::quaternion) {
        return edited;
    }
    const Value::List before = numbers_of(*field.type, shown);
    const Value::List now = numbers_of(*field.type, edited);
    Value::List result = numbers_of(*field.type, own);
    for (std::size_t axis = 0; axis < result.size(); ++axis) {
        result[axis] =
            before.at(axis).as<float>() != now.at(axis).as<float>() ? now[axis] : result[axis];
    }
    return result;
}

}  // namespace

std::optional<Value> value_to_edit(const Session& session, const std::string& actor,
                                   const std::string& key) {
    const ActorContents& contents = session.document().contents();
    const Types::Property wanted = session.document().types().property(key);
    const bool joins = wanted.owner != nullptr && wanted.owner->entries == wanted.name;
    if (auto written = contents.value(actor, key);
        written && !joins && !contents.sets_part_of(actor, key)) {
        return written;
    }
    if (const auto property = authored_property(session, actor, wanted)) {
        return std::optional<Value>{std::in_place, property->value};
    }
    return wanted.well_known() ? std::optional<Value>{std::in_place} : std::optional<Value>{};
}

bool differ_in(const Session& session, const std::vector<std::string>& actors,
               const std::string& key) {
    const auto value_at = [&](const std::string& actor) -> std::optional<std::string> {
        try {
            return session.actor_at(actor).value(key).text();
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    // A change also reaches an actor that lacks a well-known property, so that counts as a value.
    const bool reaches_all = session.document().types().property(key).well_known();
    const auto shown = actors.size() > 1 ? value_at(actors.back()) : std::nullopt;
    return actors.size() > 1 && std::ranges::any_of(actors, [&](const std::string& actor) {
               const auto value = value_at(actor);
               return (value || reaches_all) && value != shown;
           });
}

std::vector<std::string> set_for_all(const Session& session, Document& document,
                                     std::vector<std::string> actors, const std::string& key,
                                     const Value& shown, const ValueFactory& make) {
    const Types::Property property = document.types().property(key);
    for (std::string& actor : actors) {
        const std::optional<Value> own = value_to_edit(session, actor, key);
        if (!own) {
            continue;
        }
        const std::optional<AuthoredProperty> authored =
            property.owner != nullptr && property.owner->entries == property.name
                ? authored_property(session, actor, property)
                : std::nullopt;
        Value value = make(document, actor);
        if (&actor != &actors.back() && property.field != nullptr) {
            // An actor with no pose yet is at its parent's origin, at full size.
            const bool is_unposed =
                own->is_null() && (property.field->type->kind == meta::Kind::vector ||
                                   property.field->type->kind == meta::Kind::quaternion);
            value = with_same_change(*property.field, shown, value,
                                     is_unposed ? Value{property.field->uniform ? 1 : 0} : *own);
        }
        if (authored) {
            value = entries_to_write(value, document.contents().value(actor, key).value_or(Value{}),
                                     authored->inherited);
        }
        document.contents().set(actor, key, value);
    }
    return actors;
}

}  // namespace troupe::editor
