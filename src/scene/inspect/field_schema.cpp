#include "inspect/field_schema.hpp"

#include "core/values.hpp"
#include "scene/defaults.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::scene {
namespace {

using List = Value::List;
using Map = Value::Map;

Map numbers(int fewest, int most, Map item) {
    return {
        {"type", "array"}, {"items", std::move(item)}, {"minItems", fewest}, {"maxItems", most}};
}

Map number(const meta::FieldType& type, const meta::Field& field) {
    const bool whole = type.kind == meta::Kind::integer;
    std::optional<double> least = field.min;
    std::optional<double> most = field.max;
    if (whole && !type.is_signed) {
        least = std::max(least.value_or(0), 0.0);
    }
    if (whole && type.size < sizeof(std::int64_t)) {
        const double end =
            std::ldexp(1, static_cast<int>(type.size * 8) - (type.is_signed ? 1 : 0));
        least = std::max(least.value_or(-end), -end);
        most = std::min(most.value_or(end), end - 1);
    }
    Map schema{{"type", whole ? "integer" : "number"}};
    for (const auto& [key, bound] : {std::pair{"minimum", least}, {"maximum", most}}) {
        if (bound) {
            schema.emplace_back(key, *bound);
        }
    }
    return schema;
}

Map one_of_names(const meta::FieldType& type) {
    List names;
    for (const meta::Enumerator& each : type.enumerators()) {
        names.emplace_back(each.name);
    }
    return {{"enum", std::move(names)}};
}

Map text_or_null() {
    return {{"type", List{"string", "null"}}};
}

}  // namespace

Value schema_reference(const std::string& name) {
    return Map{{"$ref", "#/definitions/" + name}};
}

Value closed_object(Map properties, const List& required) {
    Map schema{
        {"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    if (!required.empty()) {
        schema.emplace_back("required", required);
    }
    return schema;
}

Value FieldSchemas::of(const meta::Field& field, const Value* initial) {
    Map schema = of(*field.type, field);
    if (!field.doc.empty()) {
        schema.emplace_back("description", field.doc);
    }
    if (initial != nullptr) {
        schema.emplace_back("default", *initial);
    }
    return schema;
}

void FieldSchemas::add(Map& properties, const std::string& prefix, const meta::Field& field,
                       const Value& schema) {
    for (const std::string& name : {field.name, core::respelled(field.name), field.was}) {
        const std::string key = prefix + name;
        const auto same = [&](const auto& entry) { return entry.first == key; };
        if (name.empty() || std::any_of(properties.begin(), properties.end(), same)) {
            continue;
        }
        // Editors then accept the other names, but offer only the field's own.
        properties.emplace_back(key, name == field.name
                                         ? schema
                                         : Map{{"allOf", List{schema}}, {"doNotSuggest", true}});
    }
}

std::string FieldSchemas::define(const meta::MessageDescription& type) {
    const auto found = std::find(defined_.begin(), defined_.end(), &type);
    // Definitions are numbered, since two structs that are used only as fields may share a name.
    std::string name = "fields" + std::to_string(found - defined_.begin());
    if (found == defined_.end()) {
        defined_.push_back(&type);
        const std::vector<Value> defaults = defaults_of(type);
        Map properties;
        for (std::size_t index = 0; index < type.fields.size(); ++index) {
            add(properties, "", type.fields[index], of(type.fields[index], &defaults[index]));
        }
        definitions.emplace_back(name, closed_object(std::move(properties)));
    }
    return name;
}

Map FieldSchemas::of_vector(const meta::FieldType& type, const meta::Field& field) {
    const Map one = of(*type.element, field);
    const Map all = numbers(type.count, type.count, one);
    return field.uniform ? Map{{"anyOf", List{one, all}}} : all;
}

Map FieldSchemas::of(const meta::FieldType& type, const meta::Field& field) {
    using enum meta::Kind;
    switch (type.kind) {
    case boolean:
        return {{"type", "boolean"}};
    case integer:
    case real:
        return number(type, field);
    case string:
        return {{"type", "string"}};
    case vector:
        return of_vector(type, field);
    case quaternion:
        return numbers(3, 4, {{"type", "number"}});
    case color:
        return {
            {"anyOf", List{Map{{"type", "string"},
                               {"format", "color-hex"},
                               {"pattern", "^#([0-9a-fA-F]{3}){1,2}$"}},
                           numbers(3, 3, {{"type", "number"}, {"minimum", 0}, {"maximum", 1}})}}};
    case enumeration:
        return one_of_names(type);
    case actor:
    case prefab:
    case asset:
        return text_or_null();
    case ticket:
        return {{"type", "null"}};
    case structure:
        return {{"allOf", List{schema_reference(define(type.structure()))}}};
    case optional:
        return {{"anyOf", List{of(*type.element, field), Map{{"type", "null"}}}}};
    case list:
        return {{"type", "array"}, {"items", of(*type.element, field)}};
    case map:
        return {{"type", "object"}, {"additionalProperties", of(*type.element, field)}};
    case any:
        break;
    }
    return {};
}

}  // namespace troupe::scene
