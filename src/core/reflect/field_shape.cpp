#include <troupe/ext/field_storage.hpp>
#include "reflect/dynamic_type.hpp"
#include "values/plain_values.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>

namespace troupe::ext {

namespace {

using meta::FieldType;
using meta::Kind;

/// A field type with all the data that its thunks need. This struct is the thunks' context.
struct OwnedFieldType {
    FieldType type;
    std::vector<std::string> names;
    std::vector<meta::Enumerator> enumerators;
    std::shared_ptr<const core::DynamicType> structure;
    std::optional<FieldShape> element;

    static const OwnedFieldType& of(const void* context) {
        return *static_cast<const OwnedFieldType*>(context);
    }
};

/// How an optional, a list or a map is stored. Only a map uses the keys.
struct Elements {
    Value::Map entries;
};

template <class Storage>
std::shared_ptr<OwnedFieldType> stored_as(Kind kind) {
    auto owned = std::make_shared<OwnedFieldType>();
    owned->type = detail::storage_of<Storage>();
    owned->type.kind = kind;
    return owned;
}

std::shared_ptr<const FieldType> type_in(const std::shared_ptr<OwnedFieldType>& owned) {
    return {owned, &owned->type};
}

/// A pointer that owns nothing, since the type lasts for ever.
template <class T>
std::shared_ptr<const FieldType> built_in() {
    return {std::shared_ptr<void>{}, &field_type_of<T>()};
}

std::shared_ptr<const FieldType> built_in(Kind kind) {
    switch (kind) {
    case Kind::boolean:
        return built_in<bool>();
    case Kind::integer:
        return built_in<std::int64_t>();
    case Kind::real:
        return built_in<double>();
    case Kind::string:
        return built_in<std::string>();
    case Kind::quaternion:
        return built_in<glm::quat>();
    case Kind::color:
        return built_in<Color>();
    case Kind::actor:
        return built_in<Actor>();
    case Kind::prefab:
        return built_in<Prefab>();
    case Kind::asset:
        return built_in<AssetPath>();
    case Kind::ticket:
        return built_in<Ticket>();
    case Kind::any:
        return built_in<Value>();
    default:
        throw Error{
            "this kind of field needs more detail; use the function of FieldShape that has its "
            "name"};
    }
}

void each_element(const void* context, const void* container, void* visitor,
                  meta::Container::Visit visit) {
    const FieldType& element = *OwnedFieldType::of(context).type.element;
    for (const auto& [key, value] : static_cast<const Elements*>(container)->entries) {
        const ext::FieldStorage storage{element};
        core::write_value(element, storage.data(), value, {});
        visit(visitor, key, storage.data());
    }
}

void append_element(const void* context, void* container, std::string_view key, void* element) {
    const FieldType& type = OwnedFieldType::of(context).type;
    Value::Map& entries = static_cast<Elements*>(container)->entries;
    if (type.kind == Kind::map) {
        std::erase_if(entries, [key](const auto& entry) { return entry.first == key; });
    }
    entries.emplace_back(key, Value{*type.element, element});
}

std::shared_ptr<const FieldType> container_of(Kind kind, const FieldShape& element) {
    const auto owned = stored_as<Elements>(kind);
    owned->type.element = &owned->element.emplace(element).type();
    owned->type.container = {
        .each = {each_element, owned.get()},
        .clear = [](void* container) { static_cast<Elements*>(container)->entries.clear(); },
        .append = {append_element, owned.get()}};
    return type_in(owned);
}

}  // namespace

FieldShape::FieldShape(Kind kind) : type_{built_in(kind)} {}

FieldShape FieldShape::vector(unsigned components) {
    if (components < 2 || components > 4) {
        throw Error{"a vector has 2, 3 or 4 components"};
    }
    return FieldShape{components == 2   ? built_in<glm::vec2>()
                      : components == 3 ? built_in<glm::vec3>()
                                        : built_in<glm::vec4>()};
}

FieldShape FieldShape::enumeration(std::vector<std::string> names) {
    const auto owned = stored_as<std::int32_t>(Kind::enumeration);
    owned->names = std::move(names);
    for (const std::string& name : owned->names) {
        if (name.empty() || std::ranges::count(owned->names, name) > 1) {
            throw Error{"each value of an enumeration needs a name of its own"};
        }
        owned->enumerators.push_back({name, std::ssize(owned->enumerators)});
    }
    if (owned->names.empty()) {
        throw Error{"an enumeration needs at least one name"};
    }
    owned->type.element = &field_type_of<std::int32_t>();
    owned->type.enumerators = {[](const void* context) -> std::span<const meta::Enumerator> {
                                   return OwnedFieldType::of(context).enumerators;
                               },
                               owned.get()};
    return FieldShape{type_in(owned)};
}

FieldShape FieldShape::structure(const MessageBuilder& fields) {
    const auto owned = stored_as<core::DynamicRecord>(Kind::structure);
    owned->structure = core::DynamicType::make(fields.fields());
    owned->type.construct = owned->structure->message().construct;
    owned->type.structure = {[](const void* context) -> const meta::MessageDescription& {
                                 return OwnedFieldType::of(context).structure->message();
                             },
                             owned.get()};
    return FieldShape{type_in(owned)};
}

FieldShape FieldShape::optional(const FieldShape& element) {
    return FieldShape{container_of(Kind::optional, element)};
}

FieldShape FieldShape::list(const FieldShape& element) {
    return FieldShape{container_of(Kind::list, element)};
}

FieldShape FieldShape::map(const FieldShape& element) {
    return FieldShape{container_of(Kind::map, element)};
}

}  // namespace troupe::ext
