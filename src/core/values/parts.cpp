#include "core/parts.hpp"

#include "values/items.hpp"
#include "values/plain_values.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {

namespace core {
namespace {

using meta::FieldType;
using meta::Kind;

constexpr std::array<std::string_view, 4> axis_names{"x", "y", "z", "w"};
constexpr std::array<std::string_view, 3> channel_names{"r", "g", "b"};

/// The first name in a part, and what comes after its dot.
std::pair<std::string_view, std::string_view> split_part(std::string_view part) {
    const std::size_t dot = std::min(part.find('.'), part.size());
    return {part.substr(0, dot), part.substr(std::min(dot + 1, part.size()))};
}

std::size_t index_among(std::span<const std::string_view> names, std::string_view name,
                        const Property& property) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        const bool is_entry = property.field->name == property.type->description->entries;
        throw Error{fmt::format(R"({}{} has no {} "{}"{})", property.type->name,
                                is_entry ? "" : '.' + property.field->name,
                                is_entry ? "entry" : "part", name, suggestion(name, names))};
    }
    return found - names.begin();
}

std::span<const std::string_view> components_of(const FieldType& type) {
    return type.kind == Kind::color
               ? std::span<const std::string_view>{channel_names}
               : std::span{axis_names}.first(type.kind == Kind::quaternion ? 3 : type.count);
}

const FieldType& type_of_part(const FieldType& declared, std::string_view name,
                              const Property& property) {
    const FieldType& type = without_optional(declared);
    if (type.kind == Kind::structure) {
        const meta::Field* field = find_field(type.structure(), name);
        if (field == nullptr) {
            throw Error{no_such_field(type.structure(), name)};
        }
        return *field->type;
    }
    if (type.kind == Kind::map || type.kind == Kind::any) {
        return type.kind == Kind::map ? *type.element : type;
    }
    index_among(components_of(type), name, property);
    return type.kind == Kind::vector ? *type.element : field_type<float>;
}

/// Two sets of angles give each rotation. This picks the set with the least turn, not counting the
/// turn about the axis `written`, so that writing one angle again and again leaves the others
/// alone.
glm::vec3 plainest_degrees(glm::quat rotation, std::optional<int> written) {
    glm::vec3 first = ext::degrees_of(rotation);
    if (written == 2 && std::abs(first.x) == 90) {
        first = {first.x, 0, first.x > 0 ? -first.y : first.y};
    }
    const auto opposite = [](float angle) { return angle > 0 ? angle - 180 : angle + 180; };
    const glm::vec3 second{-opposite(first.x), opposite(first.y), opposite(first.z)};
    const auto turn = [written](glm::vec3 angles) {
        // At a tie, a yaw is likelier than a pitch or a roll.
        angles = glm::abs(angles) * glm::vec3{1, 0.999F, 1};
        return angles.x + angles.y + angles.z - (written ? angles[*written] : 0);
    };
    return turn(second) < turn(first) ? second : first;
}

/// Turns a vector, a colour or a rotation into a list of its components.
void spread(Value& value, const FieldType& type, std::optional<int> written) {
    if (type.kind == Kind::quaternion) {
        value = plainest_degrees(value.as<glm::quat>(), written);
    } else if (type.kind == Kind::color) {
        const auto color = value.as<Color>();
        value = glm::vec3{color.r, color.g, color.b};
    }
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        value = Value::List(floats->items.begin(), floats->items.begin() + floats->size);
    }
}

/// Finds a part in a value, which it may rewrite in another form that means the same.
Value& locate_part(Value& whole, const Property& property, bool writing) {
    Value* value = &whole;
    const FieldType* type = property.field->type;
    for (std::string_view rest = property.part; !rest.empty() && !value->is_null();) {
        std::string_view name;
        std::tie(name, rest) = split_part(rest);
        const FieldType& outer = without_optional(*type);
        type = &type_of_part(outer, name, property);
        if (auto* entries = std::get_if<Value::Map>(&value->data())) {
            name = outer.kind == Kind::structure ? find_field(outer.structure(), name)->name : name;
            std::vector<std::string_view> keys;
            for (auto& entry : *entries) {
                keys.emplace_back(entry.first);
            }
            value = &(*entries)[index_among(keys, name, property)].second;
            continue;
        }
        const bool turns = writing && outer.kind == Kind::quaternion;
        spread(*value, outer, turns ? std::optional{name[0] - 'x'} : std::nullopt);
        auto* items = std::get_if<Value::List>(&value->data());
        const std::size_t count = items != nullptr ? std::min(items->size(), axis_names.size()) : 0;
        const std::size_t index = index_among(
            outer.kind == Kind::any ? std::span{axis_names}.first(count) : components_of(outer),
            name, property);
        value = &std::get<Value::List>(value->data())[index];
    }
    return *value;
}

}  // namespace

meta::Field described_part(const Property& property) {
    meta::Field field = *property.field;
    for (std::string_view rest = property.part; !rest.empty();) {
        std::string_view name;
        std::tie(name, rest) = split_part(rest);
        field.type = &type_of_part(*field.type, name, property);
        field.name.append(".").append(name);
        field.uniform = false;
    }
    return field;
}

Value part_of(const Property& property, Value whole) {
    return std::move(locate_part(whole, property, false));
}

Value with_part(const Property& property, Value whole, const Value& part) {
    if (whole.is_null()) {
        throw Error{
            fmt::format("{} is not set, so a part of it cannot be; give it a whole value first",
                        property.field->name)};
    }
    locate_part(whole, property, true) = part;
    return whole;
}

}  // namespace core

glm::vec3 ext::degrees_of(glm::quat rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat{rotation}));
    const double level = std::hypot(m[2][0], m[2][2]);
    glm::dvec3 angles{std::atan2(-m[2][1], level), std::atan2(m[2][0], m[2][2]),
                      std::atan2(m[0][1], m[1][1])};
    // When the pitch is straight up or down, yaw and roll turn about the same axis.
    if (level < 1e-6) {
        angles = {angles.x, std::atan2(-m[0][2], m[0][0]), 0};
    }
    constexpr double steps = 1e4;
    return (glm::round(glm::degrees(angles) * steps) / steps) + 0.0;
}

}  // namespace troupe
