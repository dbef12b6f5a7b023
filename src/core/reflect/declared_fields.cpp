// The form in which scenes and scripts declare a field.

#include "core/values.hpp"
#include "values/plain_values.hpp"

#include <troupe/ext/dynamic_types.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::ext {

namespace {

using meta::Kind;

constexpr std::array<std::string_view, 8> declaration_keys{
    "default", "type", "doc", "min", "max", "was", "published", "replicated"};

constexpr std::pair<std::string_view, Kind> kinds_by_name[] = {{"boolean", Kind::boolean},
                                                               {"integer", Kind::integer},
                                                               {"number", Kind::real},
                                                               {"string", Kind::string},
                                                               {"quat", Kind::quaternion},
                                                               {"color", Kind::color},
                                                               {"actor", Kind::actor},
                                                               {"prefab", Kind::prefab},
                                                               {"file", Kind::asset},
                                                               {"ticket", Kind::ticket},
                                                               {"any", Kind::any},
                                                               // These are what people also write.
                                                               {"bool", Kind::boolean},
                                                               {"real", Kind::real},
                                                               {"text", Kind::string},
                                                               {"colour", Kind::color},
                                                               {"quaternion", Kind::quaternion}};

FieldShape shape_named(std::string_view name) {
    for (const auto& [prefix, make] : {std::pair{"list of ", &FieldShape::list},
                                       {"map of ", &FieldShape::map},
                                       {"optional ", &FieldShape::optional}}) {
        constexpr std::size_t longest_name = 100;
        if (name.starts_with(prefix) && name.size() <= longest_name) {
            return make(shape_named(name.substr(std::string_view{prefix}.size())));
        }
    }
    if (name == "list" || name == "map") {
        return name == "list" ? FieldShape::list(Kind::any) : FieldShape::map(Kind::any);
    }
    if (name == "vec2" || name == "vec3" || name == "vec4") {
        return FieldShape::vector(name.back() - '0');
    }
    for (const auto& [known, kind] : kinds_by_name) {
        if (known == name) {
            return kind;
        }
    }
    throw Error{fmt::format(
        R"(there is no type "{}"; choose from boolean, integer, number, string, vec2, vec3, vec4, )"
        R"(quat, color, actor, prefab, file, ticket and any, or put "list of", "map of" or )"
        R"("optional" before one)",
        name)};
}

/// An empty table in a script could be a list or a map, so it gives a field that takes either.
FieldShape shape_like(const Value& value) {
    const auto is_number = [](const Value& part) { return core::number_in(part).has_value(); };
    const auto* items = std::get_if<Value::List>(&value.data());
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        return FieldShape::vector(floats->size);
    }
    if (items != nullptr && items->size() >= 2 && items->size() <= 4 &&
        std::ranges::all_of(*items, is_number)) {
        return FieldShape::vector(static_cast<unsigned>(items->size()));
    }
    return is_number(value)                                    ? Kind::real
           : std::holds_alternative<bool>(value.data())        ? Kind::boolean
           : std::holds_alternative<std::string>(value.data()) ? Kind::string
                                                               : Kind::any;
}

template <class T>
std::optional<T> declared(const Value& declaration, std::string_view key) {
    const Value* value = declaration.find(key);
    try {
        return value != nullptr ? std::optional{value->as<T>()} : std::nullopt;
    } catch (const Error& error) {
        throw Error{fmt::format(R"(in "{}", {})", key, error.what())};
    }
}

/// A type is a name, or the list of an enumeration's names.
FieldShape declared_shape(const Value& declaration, const Value& initial) {
    const Value* type = declaration.find("type");
    if (type == nullptr) {
        return shape_like(initial);
    }
    return std::holds_alternative<Value::List>(type->data())
               ? FieldShape::enumeration(*declared<std::vector<std::string>>(declaration, "type"))
               : shape_named(*declared<std::string>(declaration, "type"));
}

}  // namespace

meta::Field& DynamicFields::declare(std::string_view field, const Value& declaration) try {
    const auto* keys = std::get_if<Value::Map>(&declaration.data());
    if (keys == nullptr || keys->empty()) {
        return add(field, shape_like(declaration), declaration, {});
    }
    for (const auto& [key, value] : *keys) {
        if (std::ranges::find(declaration_keys, key) == declaration_keys.end()) {
            const std::string hint = suggestion(key, declaration_keys);
            throw Error{fmt::format(
                R"(a field's declaration has no key "{}"{})", key,
                hint.starts_with("; did")
                    ? hint
                    : R"(; if these are its initial entries, put them under "default")")};
        }
    }
    Value initial = declaration.find("default") != nullptr ? *declaration.find("default") : Value{};
    FieldShape shape = declared_shape(declaration, initial);
    const Kind kind = shape.type().kind;
    if (kind == Kind::map && initial == Value{Value::List{}}) {
        initial = {};
    }
    if (!initial.is_null() &&
        (kind == Kind::actor || kind == Kind::prefab || kind == Kind::asset)) {
        throw Error{"an actor, a prefab or a file has no default; give its value in the scene"};
    }
    const std::string its_doc = declared<std::string>(declaration, "doc").value_or("");
    const std::string was = declared<std::string>(declaration, "was").value_or("");
    return add(field, std::move(shape), std::move(initial),
               {.doc = its_doc,
                .min = declared<double>(declaration, "min"),
                .max = declared<double>(declaration, "max"),
                .was = was,
                .published = declared<bool>(declaration, "published").value_or(false),
                .replicated = declared<bool>(declaration, "replicated")});
} catch (const Error& error) {
    throw Error{fmt::format("{}.{}: {}", name, field, error.what())};
}

}  // namespace troupe::ext
