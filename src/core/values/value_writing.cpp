// Writes a checked Value into a field.

#include <troupe/core/error.hpp>

#include <troupe/ext/field_storage.hpp>
#include "core/module_names.hpp"
#include "core/values.hpp"
#include "values/plain_values.hpp"
#include "world/engine.hpp"

#include <fmt/core.h>

#include <cstring>

namespace troupe::core {
namespace {

using meta::FieldType;
using meta::Kind;

template <class T>
T& as(void* place) {
    return *static_cast<T*>(place);
}

template <class T>
const T& held(const Value& value) {
    return std::get<T>(value.data());
}

template <class Handle>
Handle handle_in(const Value& value) {
    return value.is_null() ? Handle{} : held<Handle>(value);
}

void write_integer(const FieldType& type, void* place, os::WideFloat number) {
    with_integer_type(type, [&]<class Integer>(Integer) {
        const auto narrowed = static_cast<Integer>(number);
        std::memcpy(place, &narrowed, sizeof narrowed);
    });
}

void write_real(const FieldType& type, void* place, os::WideFloat number) {
    if (is_float(type)) {
        as<float>(place) = static_cast<float>(number);
    } else {
        as<double>(place) = static_cast<double>(number);
    }
}

void write_vector(const FieldType& type, void* place, const Value& value) {
    if (is_float(*type.element)) {
        std::memcpy(place, held<Value::Floats>(value).items.data(), type.count * sizeof(float));
        return;
    }
    auto* component = static_cast<std::byte*>(place);
    for (const Value& item : held<Value::List>(value)) {
        write_value(*type.element, component, item, {});
        component += type.element->size;
    }
}

void write_quaternion(glm::quat& turn, const Value::Floats& parts) {
    turn.x = parts.items[0];
    turn.y = parts.items[1];
    turn.z = parts.items[2];
    turn.w = parts.items[3];
}

Color color_in(const Value& value) {
    if (const auto* parts = std::get_if<Value::Floats>(&value.data())) {
        return {parts->items[0], parts->items[1], parts->items[2]};
    }
    return parse_color(held<std::string>(value)).value();
}

void write_enumeration(const FieldType& type, void* place, const Value& value) {
    if (const auto number = number_in(value)) {
        write_integer(*type.element, place, *number);
        return;
    }
    for (const meta::Enumerator& enumerator : type.enumerators()) {
        if (enumerator.name == held<std::string>(value)) {
            write_integer(*type.element, place, static_cast<os::WideFloat>(enumerator.value));
        }
    }
}

Actor actor_in(const Value& value, Actor origin) {
    const auto* path = std::get_if<std::string>(&value.data());
    if (path == nullptr) {
        return handle_in<Actor>(value);
    }
    if (const Actor found = origin.find(*path)) {
        return found;
    }
    const bool relative = origin && !path->starts_with('/') && !path->starts_with('@');
    throw Error{fmt::format(
        R"(there is no actor at "{}"{}{})", *path, relative ? ", seen from " + origin.path() : "",
        origin ? module_hint_for_path(lane_of(origin)->engine().catalog(), *path) : "")};
}

void write_container(const FieldType& type, void* place, const Value& value, Actor origin) {
    const auto append = [&](std::string_view key, const Value& item) {
        const ext::FieldStorage element{*type.element};
        write_value(*type.element, element.data(), item, origin);
        type.container.append(place, key, element.data());
    };
    type.container.clear(place);
    if (type.kind == Kind::list) {
        for (const Value& item : held<Value::List>(value)) {
            append({}, item);
        }
    } else if (type.kind == Kind::map) {
        for (const auto& [key, item] : held<Value::Map>(value)) {
            append(key, item);
        }
    } else if (!value.is_null()) {
        append({}, value);
    }
}

/// Whether a path that leads nowhere, or a setter, can stop the writing half way.
bool can_fail_part_way(const FieldType& type) {
    if (type.container.clear != nullptr) {
        return type.element->kind == Kind::actor || can_fail_part_way(*type.element);
    }
    return type.kind == Kind::structure;
}

}  // namespace

PlainValue::PlainValue(const meta::Field& field, const Value& value) {
    const FieldType& type = *field.type;
    if (type.kind <= Kind::enumeration && type.kind != Kind::string && type.size <= bytes_.size()) {
        write_value(type, bytes_.data(), value, {});
        size_ = type.size;
    }
}

void write_value(const FieldType& type, void* place, const Value& value, Actor origin) {
    switch (type.kind) {
    case Kind::boolean:
        as<bool>(place) = held<bool>(value);
        break;
    case Kind::integer:
        write_integer(type, place, number_in(value).value());
        break;
    case Kind::real:
        write_real(type, place, number_in(value).value());
        break;
    case Kind::string:
        as<std::string>(place) = held<std::string>(value);
        break;
    case Kind::vector:
        write_vector(type, place, value);
        break;
    case Kind::quaternion:
        write_quaternion(as<glm::quat>(place), held<Value::Floats>(value));
        break;
    case Kind::color:
        as<Color>(place) = color_in(value);
        break;
    case Kind::enumeration:
        write_enumeration(type, place, value);
        break;
    case Kind::actor:
        as<Actor>(place) = actor_in(value, origin);
        break;
    case Kind::prefab:
        as<Prefab>(place) = handle_in<Prefab>(value);
        break;
    case Kind::asset:
        as<AssetPath>(place).path = held<std::string>(value);
        break;
    case Kind::ticket:
        as<Ticket>(place) = handle_in<Ticket>(value);
        break;
    case Kind::structure:
        write_fields(type.structure(), place, value, origin);
        break;
    case Kind::optional:
    case Kind::list:
    case Kind::map:
        write_container(type, place, value, origin);
        break;
    case Kind::any:
        as<Value>(place) = value;
        break;
    }
}

}  // namespace troupe::core

namespace troupe::ext {

using meta::FieldType;
using meta::Kind;

void write_field(const meta::Field& field, void* object, const Value& value, Actor origin) {
    const FieldType& type = *field.type;
    void* member = field.address != nullptr ? field.address(field, object) : nullptr;
    if (member != nullptr && !core::can_fail_part_way(type)) {
        core::write_value(type, member, value, origin);
        return;
    }
    const ext::FieldStorage draft{type};
    if (type.kind == Kind::structure && member != nullptr) {
        type.assign(draft.data(), member);
    } else if (type.kind == Kind::structure) {
        field.get(field, object, draft.data());
    }
    core::write_value(type, draft.data(), value, origin);
    if (member != nullptr) {
        type.assign(member, draft.data());
    } else {
        field.set(field, object, draft.data());
    }
}

void write_fields(const meta::MessageDescription& type, void* message, const Value& with,
                  Actor origin) {
    for (const meta::Field& field : type.fields) {
        if (const Value* value = with.find(field.name)) {
            write_field(field, message, *value, origin);
        }
    }
}

}  // namespace troupe::ext
