#pragma once

// Helpers for checking, reading and writing values. A checked value has exactly the form that
// reading its field returns, so the two can be compared.

#include <troupe/core/value.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/values.hpp"
#include "os/wide_float.hpp"

namespace troupe::core {

/// Loses no digit of a 64-bit integer.
std::optional<os::WideFloat> number_in(const Value& value);

/// Calls `use` with a zero of the C++ integer type that `type` stands for.
template <class Use>
auto with_integer_type(const meta::FieldType& type, Use use) {
    switch (type.size) {
    case 1:
        return type.is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    case 2:
        return type.is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    case 4:
        return type.is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
    default:
        return type.is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
    }
}

inline bool is_float(const meta::FieldType& type) {
    return type.kind == meta::Kind::real && type.size == sizeof(float);
}

/// From "#rgb" or "#rrggbb".
std::optional<Color> parse_color(std::string_view text);
/// "#rrggbb" if that is exact, else [r, g, b].
Value color_value(const Color& color);

/// Writes a checked value. A struct keeps the fields that the value leaves out.
void write_value(const meta::FieldType& type, void* place, const Value& value, Actor origin);

Value read_value(const meta::FieldType& type, const void* place);

}  // namespace troupe::core
