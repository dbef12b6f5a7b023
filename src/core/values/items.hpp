#pragma once

#include <troupe/ext/fields.hpp>

namespace troupe::core {

/// One item of a list, or one entry of a map or a struct. `V` is `Value` or `const Value`.
template <class V>
struct Item {
    std::size_t index;
    /// Null for an item of a list.
    std::conditional_t<std::is_const_v<V>, const std::string, std::string>* key;
    V& value;
    /// Null for an entry that its struct lacks.
    const meta::FieldType* type;
    /// Null unless the entry is a struct's.
    const meta::Field* field;
};

inline const meta::FieldType& without_optional(const meta::FieldType& type) {
    const meta::FieldType* inner = &type;
    while (inner->kind == meta::Kind::optional) {
        inner = inner->element;
    }
    return *inner;
}

/// Visits the entries of a value that holds a map, as the fields of a struct or a message.
template <class V>
void each_field(V& value, const meta::MessageDescription& type, const auto& visit) {
    std::size_t index = 0;
    for (auto& [key, item] : std::get<Value::Map>(value.data())) {
        const meta::Field* field = ext::find_field(type, key);
        visit(Item<V>{index++, &key, item, field != nullptr ? field->type : nullptr, field});
    }
}

/// Visits the direct parts of a value, each with its type. Checking, hashing and `ext::walk` all
/// descend through this function. The parts of an untyped value are untyped too.
template <class V>
void each_item(V& value, const meta::FieldType& type, const auto& visit) {
    const meta::FieldType* element =
        type.element != nullptr ? type.element : &ext::field_type_of<Value>();
    std::size_t index = 0;
    if (auto* items = std::get_if<Value::List>(&value.data())) {
        for (V& item : *items) {
            visit(Item<V>{index++, nullptr, item, element, nullptr});
        }
    } else if (auto* entries = std::get_if<Value::Map>(&value.data()); entries == nullptr) {
        return;
    } else if (type.kind == meta::Kind::structure) {
        each_field(value, type.structure(), visit);
    } else {
        for (auto& [key, item] : *entries) {
            visit(Item<V>{index++, &key, item, element, nullptr});
        }
    }
}

}  // namespace troupe::core
