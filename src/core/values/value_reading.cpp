// Makes a Value from a field.

#include <troupe/ext/field_storage.hpp>
#include "core/values.hpp"
#include "values/plain_values.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace troupe::core {
namespace {

using meta::FieldType;
using meta::Kind;

template <class T>
const T& as(const void* place) {
    return *static_cast<const T*>(place);
}

Value read_integer(const FieldType& type, const void* place) {
    return with_integer_type(type, [place](auto number) {
        std::memcpy(&number, place, sizeof number);
        return std::in_range<std::int64_t>(number) ? holding(static_cast<std::int64_t>(number))
                                                   : holding(static_cast<std::uint64_t>(number));
    });
}

Value read_vector(const FieldType& type, const void* place) {
    if (is_float(*type.element)) {
        Value::Floats floats{.size = type.count};
        std::memcpy(floats.items.data(), place, type.count * sizeof(float));
        return holding(floats);
    }
    Value::List items;
    for (std::size_t index = 0; index < type.count; ++index) {
        items.emplace_back(*type.element,
                           static_cast<const std::byte*>(place) + (index * type.element->size));
    }
    return items;
}

Value read_quaternion(const glm::quat& turn) {
    return holding(Value::Floats{{turn.x, turn.y, turn.z, turn.w}, 4});
}

Value read_enumeration(const FieldType& type, const void* place) {
    Value number{*type.element, place};
    for (const meta::Enumerator& enumerator : type.enumerators()) {
        if (number_in(number) == static_cast<os::WideFloat>(enumerator.value)) {
            return enumerator.name;
        }
    }
    return number;
}

template <class Handle>
Value read_handle(const void* place) {
    return as<Handle>(place) == Handle{} ? Value{} : holding(as<Handle>(place));
}

Value read_structure(const meta::MessageDescription& type, const void* place) {
    Value::Map entries;
    entries.reserve(type.fields.size());
    for (const meta::Field& field : type.fields) {
        entries.emplace_back(field.name, read_field(field, place));
    }
    return entries;
}

template <class Take>
void for_each_element(const FieldType& type, const void* place, Take take) {
    type.container.each(place, &take, [](void* context, std::string_view key, const void* element) {
        (*static_cast<Take*>(context))(key, element);
    });
}

Value read_optional(const FieldType& type, const void* place) {
    Value value;
    for_each_element(type, place, [&](std::string_view, const void* element) {
        value = Value{*type.element, element};
    });
    return value;
}

Value read_list(const FieldType& type, const void* place) {
    Value::List items;
    for_each_element(type, place, [&](std::string_view, const void* element) {
        items.emplace_back(*type.element, element);
    });
    return items;
}

Value read_map(const FieldType& type, const void* place) {
    Value::Map entries;
    for_each_element(type, place, [&](std::string_view key, const void* element) {
        entries.emplace_back(std::string{key}, Value{*type.element, element});
    });
    std::sort(entries.begin(), entries.end(),
              [](const auto& a, const auto& b) { return a.first < b.first; });
    return entries;
}

}  // namespace

Value read_value(const FieldType& type, const void* place) {
    switch (type.kind) {
    case Kind::boolean:
        return holding(as<bool>(place));
    case Kind::integer:
        return read_integer(type, place);
    case Kind::real:
        return is_float(type) ? holding(as<float>(place)) : holding(as<double>(place));
    case Kind::string:
        return holding(as<std::string>(place));
    case Kind::vector:
        return read_vector(type, place);
    case Kind::quaternion:
        return read_quaternion(as<glm::quat>(place));
    case Kind::color:
        return color_value(as<Color>(place));
    case Kind::enumeration:
        return read_enumeration(type, place);
    case Kind::actor:
        return read_handle<Actor>(place);
    case Kind::prefab:
        return read_handle<Prefab>(place);
    case Kind::asset:
        return holding(as<AssetPath>(place).path);
    case Kind::ticket:
        return read_handle<Ticket>(place);
    case Kind::structure:
        return read_structure(type.structure(), place);
    case Kind::optional:
        return read_optional(type, place);
    case Kind::list:
        return read_list(type, place);
    case Kind::map:
        return read_map(type, place);
    case Kind::any:
        break;
    }
    return as<Value>(place);
}

}  // namespace troupe::core

namespace troupe::ext {

Value read_field(const meta::Field& field, const void* object) {
    if (field.address != nullptr) {
        return core::read_value(*field.type, field.address(field, const_cast<void*>(object)));
    }
    const ext::FieldStorage copy{*field.type};
    field.get(field, object, copy.data());
    return core::read_value(*field.type, copy.data());
}

}  // namespace troupe::ext
