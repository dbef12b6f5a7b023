#pragma once

#include <troupe/core/detail/field_types.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace troupe {

/// Any field's value, shaped as a file would write it. It converts from every field type:
///
///     actor.set("position", glm::vec3{0, 1, 0});
///     float health = actor.value("Health.current").as<float>();
class TROUPE_API Value {
public:
    using List = std::vector<Value>;
    using Map = std::vector<std::pair<std::string, Value>>;

    /// A short list of floats, such as a vector, held without allocating.
    struct Floats {
        enum class Meaning : std::uint8_t { unknown, rotation, color };

        std::array<float, 4> items{};
        std::uint8_t size = 0;
        /// Lets a script get back from an untyped field what it put there. `==` ignores this.
        Meaning meaning = Meaning::unknown;
    };

    /// Only an integer too large for `std::int64_t` is held as `std::uint64_t`.
    using Data = std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, float, double,
                              std::string, Floats, List, Map, Actor, Prefab, Ticket>;

    Value() noexcept;
    Value(std::nullptr_t) noexcept;
    Value(std::nullopt_t) noexcept;
    Value(const char* text);
    Value(std::string_view text);
    Value(List items);
    Value(Map entries);

    template <class T>
        requires(!std::is_same_v<T, Value> && !std::is_same_v<T, List> &&
                 detail::is_field_type<T>())
    Value(const T& value) : Value{detail::field_type<T>, &value} {}

    Value(const meta::FieldType& type, const void* value);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// Throws `Error` if the value does not fit the type.
    template <class T>
    [[nodiscard]] T as() const {
        T result{};
        convert(detail::field_type<T>, &result);
        return result;
    }

    [[nodiscard]] bool is_null() const noexcept { return data_.index() == 0; }
    /// An entry of a map, or null.
    [[nodiscard]] const Value* find(std::string_view key) const noexcept;
    /// The value for display: text unquoted, 100 rather than 100.0, and an actor as its path.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] const Data& data() const noexcept { return data_; }
    [[nodiscard]] Data& data() noexcept { return data_; }

    /// Numbers are compared by value, whichever types hold them.
    friend TROUPE_API bool operator==(const Value& a, const Value& b);

private:
    void convert(const meta::FieldType& type, void* result) const;

    Data data_;
};

}  // namespace troupe
