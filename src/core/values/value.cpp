#include <troupe/core/value.hpp>

#include "core/values.hpp"
#include "values/plain_values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe {
namespace {

template <class Items, class Format>
std::string joined(const Items& items, Format format_item) {
    std::string text;
    std::string_view separator;
    for (const auto& item : items) {
        text += separator;
        text += format_item(item);
        separator = ", ";
    }
    return text;
}

std::span<const float> used(const Value::Floats& floats) {
    return {floats.items.data(), floats.size};
}

struct Formatter {
    std::string operator()(std::nullptr_t) const { return "null"; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const Actor& actor) const { return actor.path(); }
    std::string operator()(const Prefab& prefab) const { return prefab.name(); }
    std::string operator()(const Ticket& ticket) const {
        return ticket.active() ? "active" : "inactive";
    }
    std::string operator()(const Value::Floats& floats) const {
        return fmt::format("[{}]", joined(used(floats), *this));
    }
    std::string operator()(const Value::List& items) const {
        return fmt::format("[{}]", joined(items, [](const Value& item) { return item.text(); }));
    }
    std::string operator()(const Value::Map& entries) const {
        const auto format_item = [](const auto& entry) {
            return fmt::format("{}: {}", entry.first, entry.second.text());
        };
        return fmt::format("{{{}}}", joined(entries, format_item));
    }
    template <class Number>
        requires std::is_arithmetic_v<Number>
    std::string operator()(Number number) const {
        return fmt::format("{}", number);
    }
};

struct Equal {
    bool operator()(const Value::Floats& a, const Value::Floats& b) const {
        return std::ranges::equal(used(a), used(b));
    }
    bool operator()(const Value::Floats& a, const Value::List& b) const {
        return std::equal(used(a).begin(), used(a).end(), b.begin(), b.end(),
                          [](float x, const Value& y) { return core::number_in(y) == x; });
    }
    bool operator()(const Value::Map& a, const Value::Map& b) const {
        // The order of an object's keys never matters.
        return std::is_permutation(a.begin(), a.end(), b.begin(), b.end());
    }
    template <class T>
    bool operator()(const T& a, const T& b) const {
        return a == b;
    }
};

}  // namespace

std::optional<os::WideFloat> core::number_in(const Value& value) {
    return std::visit(
        []<class T>(const T& held) -> std::optional<os::WideFloat> {
            if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
                return static_cast<os::WideFloat>(held);
            } else {
                return std::nullopt;
            }
        },
        value.data());
}

Value::Value() noexcept = default;
Value::Value(std::nullptr_t) noexcept {}
Value::Value(std::nullopt_t) noexcept {}
Value::Value(std::string_view text) : data_{std::in_place_type<std::string>, text} {}
Value::Value(List items) : data_{std::in_place_type<List>, std::move(items)} {}
Value::Value(Map entries) : data_{std::in_place_type<Map>, std::move(entries)} {}
Value::Value(const meta::FieldType& type, const void* value)
    : Value(core::read_value(type, value)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value::~Value() = default;

Value::Value(const char* text) {
    if (text != nullptr) {
        data_.emplace<std::string>(text);
    }
}

// Both assignments go through a temporary, because `other` may be a part of this value.
Value& Value::operator=(const Value& other) {
    *this = Value(other);
    return *this;
}

Value& Value::operator=(Value&& other) noexcept {
    Data taken = std::move(other.data_);
    data_ = std::move(taken);
    return *this;
}

const Value* Value::find(std::string_view key) const noexcept {
    if (const auto* entries = std::get_if<Map>(&data_)) {
        for (const auto& [name, value] : *entries) {
            if (name == key) {
                return &value;
            }
        }
    }
    return nullptr;
}

std::string Value::text() const {
    return std::visit(Formatter{}, data_);
}

void Value::convert(const meta::FieldType& type, void* result) const {
    meta::Field field;
    field.type = &type;
    Value checked = *this;
    ext::ValueSource source;
    ext::check_value(field, checked, source);
    core::write_value(type, result, checked, {});
}

bool operator==(const Value& a, const Value& b) {
    if (const auto number = core::number_in(a)) {
        return number == core::number_in(b);
    }
    if (a.data_.index() == b.data_.index()) {
        return std::visit(
            [&]<class T>(const T& held) { return Equal{}(held, std::get<T>(b.data_)); }, a.data_);
    }
    const auto floats_match_list = [](const Value& x, const Value& y) {
        const auto* floats = std::get_if<Value::Floats>(&x.data_);
        const auto* list = std::get_if<Value::List>(&y.data_);
        return floats != nullptr && list != nullptr && Equal{}(*floats, *list);
    };
    return floats_match_list(a, b) || floats_match_list(b, a);
}

}  // namespace troupe
