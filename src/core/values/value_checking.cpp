// Checks a Value against a field, and rewrites it in the form in which the field reads back.

#include <troupe/core/error.hpp>

#include "core/values.hpp"
#include "values/items.hpp"
#include "values/plain_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace troupe::core {
namespace {

using meta::FieldType;
using meta::Kind;

/// The location of a part of the value, with the rules that apply there. Places are linked on the
/// stack, so that a valid value is checked without allocating.
struct Place {
    const Place* outer = nullptr;
    std::size_t index = 0;
    /// Empty for an item of a list.
    std::string_view key{};
    std::optional<double> min{};
    std::optional<double> max{};
    bool uniform = false;
    bool may_be_absent = false;

    [[nodiscard]] Place inner(std::size_t at, std::string_view name = {}) const {
        return {this, at, name, min, max, uniform, may_be_absent};
    }

    [[nodiscard]] Place bounded(std::optional<double> low, std::optional<double> high) const {
        return {outer, index, key, low, high, false};
    }

    void adopt(const meta::Field& field) {
        key = field.name;
        min = field.min ? field.min : min;
        max = field.max ? field.max : max;
        uniform = field.uniform;
        may_be_absent = field.may_be_absent;
    }

    [[nodiscard]] std::string label() const {
        if (outer == nullptr) {
            return std::string{key};
        }
        const std::string above = outer->label();
        return key.empty() ? fmt::format("{}[{}]", above, index)
                           : fmt::format("{}{}{}", above, above.empty() ? "" : ".", key);
    }
};

template <class T>
T* held(Value& value) {
    return std::get_if<T>(&value.data());
}

std::optional<std::size_t> length_of(const Value& value) {
    if (const auto* floats = std::get_if<Value::Floats>(&value.data())) {
        return floats->size;
    }
    if (const auto* items = std::get_if<Value::List>(&value.data())) {
        return items->size();
    }
    return std::nullopt;
}

Value item_of(const Value& list, std::size_t index) {
    const auto* floats = std::get_if<Value::Floats>(&list.data());
    return floats != nullptr ? holding(floats->items.at(index))
                             : std::get<Value::List>(list.data())[index];
}

/// Describes a faulty value in a few words.
std::string shown(const Value& value) {
    constexpr std::size_t longest_text = 60;
    if (const auto* text = std::get_if<std::string>(&value.data())) {
        return text->size() > longest_text ? "a long text" : fmt::format(R"(the text "{}")", *text);
    }
    if (const auto length = length_of(value)) {
        return fmt::format("a list of {}", *length);
    }
    const Value::Data& data = value.data();
    return std::holds_alternative<Value::Map>(data) ? "an object"
           : std::holds_alternative<Actor>(data)    ? "an actor"
           : std::holds_alternative<Prefab>(data)   ? "a prefab"
           : std::holds_alternative<Ticket>(data)   ? "a ticket"
                                                    : value.text();
}

/// Ry·Rx·Rz, from [pitch, yaw, roll].
Value::Floats quaternion_from_degrees(const Value::Floats& angles) {
    const auto half = [&](std::size_t axis) {
        if (angles.items.at(axis) == 0) {
            return std::pair<double, double>{angles.items.at(axis), 1};
        }
        const double radians = std::fmod(angles.items.at(axis), 720.0) * std::numbers::pi / 360;
        return std::pair{std::sin(radians), std::cos(radians)};
    };
    // The rounding error in an exact zero would otherwise show in every dump.
    const auto tidy = [](double part) {
        return std::abs(part) < 1e-15 ? 0 : static_cast<float>(part);
    };
    const auto [sx, cx] = half(0);
    const auto [sy, cy] = half(1);
    const auto [sz, cz] = half(2);
    return {{tidy((cy * sx * cz) + (sy * cx * sz)), tidy((sy * cx * cz) - (cy * sx * sz)),
             tidy((cy * cx * sz) - (sy * sx * cz)), tidy((cy * cx * cz) + (sy * sx * sz))},
            4};
}

class Checker {
public:
    explicit Checker(ValueSource& source) : source_{source} {}

    void check(const FieldType& type, Value& value, const Place& place);
    void check_structure(const meta::MessageDescription& type, Value& value, const Place& place);

    [[nodiscard]] Checked result() const { return {faults_ == 0, references_}; }

private:
    void check_integer(const FieldType& type, Value& value, const Place& place);
    template <class Real>
    void check_real(Value& value, const Place& place);
    template <class Number>
    bool check_bounds(Number number, const Value& value, const Place& place);
    bool check_floats(Value& value, const Place& place);
    void check_vector(const FieldType& type, Value& value, const Place& place);
    void check_quaternion(Value& value, const Place& place);
    void check_color(Value& value, const Place& place);
    void check_enumeration(const FieldType& type, Value& value, const Place& place);
    void check_actor(Value& value, const Place& place);
    void check_prefab(Value& value, const Place& place);
    void check_asset(Value& value, const Place& place);
    void check_list(const FieldType& type, Value& value, const Place& place);
    void check_items(const FieldType& type, Value& value, const Place& place);

    bool expect(bool holds, std::string_view wanted, const Value& value, const Place& place);
    void refuse(std::string_view wanted, std::string_view found, const Place& place);
    void refuse_value(std::string_view wanted, const Value& value, const Place& place);
    void fault(const Place& place, const std::string& message);

    ValueSource& source_;
    std::size_t faults_ = 0;
    bool references_ = false;
};

void Checker::fault(const Place& place, const std::string& message) {
    std::vector<std::size_t> way;
    for (const Place* step = &place; step->outer != nullptr; step = step->outer) {
        way.push_back(step->index);
    }
    std::reverse(way.begin(), way.end());
    ++faults_;
    source_.fault(way, message);
}

void Checker::refuse(std::string_view wanted, std::string_view found, const Place& place) {
    const std::string label = place.label();
    const std::string subject = label.empty() ? "the value" : fmt::format(R"("{}")", label);
    fault(place, fmt::format("{} must be {}, not {}", subject, wanted, found));
}

void Checker::refuse_value(std::string_view wanted, const Value& value, const Place& place) {
    refuse(wanted, shown(value), place);
}

[[TROUPE_ALWAYS_INLINE]] inline bool Checker::expect(bool holds, std::string_view wanted,
                                                     const Value& value, const Place& place) {
    if (!holds) [[unlikely]] {
        refuse_value(wanted, value, place);
    }
    return holds;
}

template <class Number>
bool Checker::check_bounds(Number number, const Value& value, const Place& place) {
    // The bounds are rounded as the number was, or the float 0.1 would be above a `max` of 0.1.
    if (source_.verbatim || ((!place.min || number >= static_cast<Number>(*place.min)) &&
                             (!place.max || number <= static_cast<Number>(*place.max)))) {
        return true;
    }
    const std::string wanted = !place.max   ? fmt::format("at least {}", *place.min)
                               : !place.min ? fmt::format("at most {}", *place.max)
                                            : fmt::format("from {} to {}", *place.min, *place.max);
    return expect(false, wanted, value, place);
}

void Checker::check_integer(const FieldType& type, Value& value, const Place& place) {
    const auto number = number_in(value);
    if (!expect(number && std::trunc(*number) == *number, "a whole number", value, place) ||
        !check_bounds(*number, value, place)) {
        return;
    }
    const auto [lowest, highest] = with_integer_type(type, []<class Integer>(Integer) {
        return std::pair<std::int64_t, std::uint64_t>{std::numeric_limits<Integer>::min(),
                                                      std::numeric_limits<Integer>::max()};
    });
    if (*number < lowest || *number > highest) {
        refuse(fmt::format("a whole number from {} to {}", lowest, highest), shown(value), place);
    } else if (*number > std::numeric_limits<std::int64_t>::max()) {
        value = holding(static_cast<std::uint64_t>(*number));
    } else {
        value = holding(static_cast<std::int64_t>(*number));
    }
}

template <class Real>
void Checker::check_real(Value& value, const Place& place) {
    if (const auto* text = held<std::string>(value); text != nullptr && source_.verbatim) {
        using Range = std::numeric_limits<Real>;
        for (const auto& [name, special] : {std::pair{"NaN", Range::quiet_NaN()},
                                            {"Infinity", Range::infinity()},
                                            {"-Infinity", -Range::infinity()}}) {
            if (*text == name) {
                value = holding(special);
                return;
            }
        }
    }
    const auto number = number_in(value);
    if (!expect(number.has_value(), "a number", value, place) ||
        !expect(std::isfinite(*number), "a finite number", value, place)) {
        return;
    }
    const auto rounded = static_cast<Real>(*number);
    if (expect(std::isfinite(rounded), "a number from -3.4e38 to 3.4e38", value, place) &&
        check_bounds(rounded, value, place)) {
        value.data().emplace<Real>(rounded);
    }
}

/// The list must have at most four items.
bool Checker::check_floats(Value& value, const Place& place) {
    if (const auto* floats = held<Value::Floats>(value);
        floats != nullptr && !place.min && !place.max &&
        std::ranges::all_of(floats->items, [](float item) { return std::isfinite(item); })) {
        return true;
    }
    const std::size_t before = faults_;
    Value::Floats floats{.size = static_cast<std::uint8_t>(length_of(value).value())};
    for (std::size_t index = 0; index < floats.size; ++index) {
        Value item = item_of(value, index);
        check_real<float>(item, place.inner(index));
        if (faults_ == before) {
            floats.items.at(index) = std::get<float>(item.data());
        }
    }
    if (faults_ == before) {
        value = holding(floats);
    }
    return faults_ == before;
}

void Checker::check_vector(const FieldType& type, Value& value, const Place& place) {
    const FieldType& element = *type.element;
    if (place.uniform && number_in(value)) {
        check(element, value, place);
        if (const float* all = held<float>(value)) {
            Value::Floats floats{.size = type.count};
            std::fill_n(floats.items.begin(), type.count, *all);
            value = holding(floats);
        } else {
            value = Value::List(type.count, value);
        }
    } else if (length_of(value) != type.count) {
        refuse(fmt::format("{}a list of {} numbers", place.uniform ? "one number or " : "",
                           type.count),
               shown(value), place);
    } else if (is_float(element)) {
        check_floats(value, place);
    } else {
        check_list(type, value, place);
    }
}

void Checker::check_quaternion(Value& value, const Place& place) {
    const std::size_t length = length_of(value).value_or(0);
    if (!expect(length == 3 || length == 4,
                "[pitch, yaw, roll] in degrees or a quaternion [x, y, z, w]", value, place) ||
        !check_floats(value, place.bounded({}, {}))) {
        return;
    }
    auto& parts = std::get<Value::Floats>(value.data());
    if (length == 3) {
        parts = quaternion_from_degrees(parts);
        return;
    }
    if (source_.verbatim) {
        return;
    }
    double squares = 0;
    for (const double part : parts.items) {
        squares += part * part;
    }
    const double size = std::sqrt(squares);
    if (size == 0) {
        refuse("a rotation, such as [0, 0, 0, 1]", "all zeros", place);
    } else if (std::abs(size - 1) > 1e-6) {
        // A quaternion that is already near unit length is left alone, so that a save reads back
        // exactly.
        for (float& part : parts.items) {
            part = static_cast<float>(part / size);
        }
    }
}

void Checker::check_color(Value& value, const Place& place) {
    const auto* text = held<std::string>(value);
    if (const auto color = text != nullptr ? parse_color(*text) : std::nullopt) {
        value = color_value(*color);
    } else if (expect(length_of(value) == 3U, R"(a colour: "#rrggbb", "#rgb" or [r, g, b])", value,
                      place) &&
               check_floats(value, place.bounded(0, 1))) {
        const auto parts = std::get<Value::Floats>(value.data()).items;
        value = color_value({parts[0], parts[1], parts[2]});
    }
}

void Checker::check_enumeration(const FieldType& type, Value& value, const Place& place) {
    const auto* text = held<std::string>(value);
    const auto named = [text](const meta::Enumerator& one) { return one.name == *text; };
    const auto enumerators = type.enumerators();
    if (text != nullptr && std::any_of(enumerators.begin(), enumerators.end(), named)) {
        return;
    }
    if (source_.verbatim && number_in(value)) {
        check_integer(*type.element, value, place);
        return;
    }
    std::string wanted = "one of";
    std::string_view separator = " ";
    for (const meta::Enumerator& enumerator : enumerators) {
        wanted += fmt::format(R"({}"{}")", std::exchange(separator, ", "), enumerator.name);
    }
    refuse(wanted, shown(value), place);
}

void Checker::check_actor(Value& value, const Place& place) {
    if (const auto* path = held<std::string>(value); path != nullptr && !path->empty()) {
        references_ = true;
        return;
    }
    expect(value.is_null() || held<Actor>(value) != nullptr,
           R"(an actor's path, such as "../gun", or null)", value, place);
}

void Checker::check_prefab(Value& value, const Place& place) {
    const auto* name = held<std::string>(value);
    if (name == nullptr) {
        expect(value.is_null() || held<Prefab>(value) != nullptr,
               "a prefab's name or file, or null", value, place);
        return;
    }
    try {
        value = name->empty() ? Value{} : Value{source_.prefab(*name)};
    } catch (const Error& error) {
        fault(place, error.what());
    }
}

void Checker::check_asset(Value& value, const Place& place) {
    if (value.is_null()) {
        value = "";
    }
    auto* path = held<std::string>(value);
    if (!expect(path != nullptr, "a file's path", value, place) || path->empty()) {
        return;
    }
    try {
        *path = source_.asset(*path, place.may_be_absent);
    } catch (const Error& error) {
        fault(place, error.what());
    }
}

void Checker::check_items(const FieldType& type, Value& value, const Place& place) {
    each_item(value, type, [&](const Item<Value>& item) {
        check(*item.type, item.value,
              place.inner(item.index, item.key != nullptr ? *item.key : std::string_view{}));
    });
}

void Checker::check_list(const FieldType& type, Value& value, const Place& place) {
    if (const auto* floats = held<Value::Floats>(value)) {
        value = Value::List(floats->items.begin(), floats->items.begin() + floats->size);
    }
    if (expect(held<Value::List>(value) != nullptr, "a list", value, place)) {
        check_items(type, value, place);
    }
}

void Checker::check_structure(const meta::MessageDescription& type, Value& value,
                              const Place& place) {
    if (held<Value::Map>(value) == nullptr) {
        refuse(fmt::format("an object with the fields of {}", type.name), shown(value), place);
        return;
    }
    each_field(value, type, [&](const Item<Value>& item) {
        Place inner = place.inner(item.index);
        if (item.field == nullptr) {
            fault(inner, no_such_field(type, *item.key));
            return;
        }
        *item.key = item.field->name;
        if (value.find(*item.key) != &item.value) {
            fault(inner,
                  fmt::format(R"({}'s field "{}" is given twice; keep one)", type.name, *item.key));
            return;
        }
        inner.adopt(*item.field);
        check(*item.type, item.value, inner);
    });
}

void Checker::check(const FieldType& type, Value& value, const Place& place) {
    switch (type.kind) {
    case Kind::boolean:
        expect(held<bool>(value) != nullptr, "true or false", value, place);
        return;
    case Kind::integer:
        return check_integer(type, value, place);
    case Kind::real:
        return is_float(type) ? check_real<float>(value, place) : check_real<double>(value, place);
    case Kind::string:
        expect(held<std::string>(value) != nullptr, "text in quotes", value, place);
        return;
    case Kind::vector:
        return check_vector(type, value, place);
    case Kind::quaternion:
        return check_quaternion(value, place);
    case Kind::color:
        return check_color(value, place);
    case Kind::enumeration:
        return check_enumeration(type, value, place);
    case Kind::actor:
        return check_actor(value, place);
    case Kind::prefab:
        return check_prefab(value, place);
    case Kind::asset:
        return check_asset(value, place);
    case Kind::ticket:
        expect(value.is_null() || held<Ticket>(value) != nullptr, "a ticket or null", value, place);
        return;
    case Kind::structure:
        return check_structure(type.structure(), value, place);
    case Kind::optional:
        return value.is_null() ? void() : check(*type.element, value, place);
    case Kind::list:
        return check_list(type, value, place);
    case Kind::map:
        if (expect(held<Value::Map>(value) != nullptr, "an object", value, place)) {
            check_items(type, value, place);
        }
        return;
    case Kind::any:
        return;
    }
}

}  // namespace

}  // namespace troupe::core

namespace troupe::ext {

void ValueSource::fault(std::span<const std::size_t> /*place*/, const std::string& message) {
    throw Error{message};
}

std::string ValueSource::asset(const std::string& path, bool /*may_be_absent*/) {
    return path;
}

Prefab ValueSource::prefab(const std::string& name) {
    throw Error{fmt::format(R"(there is no prefab "{}"; load a scene that has it first)", name)};
}

Checked check_value(const meta::Field& field, Value& value, ValueSource& source) {
    core::Place whole;
    whole.adopt(field);
    core::Checker checker{source};
    checker.check(*field.type, value, whole);
    return checker.result();
}

Checked check_fields(const meta::MessageDescription& type, Value& with, ValueSource& source) {
    if (with.is_null()) {
        with = Value::Map{};
    }
    core::Checker checker{source};
    checker.check_structure(type, with, {});
    return checker.result();
}

}  // namespace troupe::ext
