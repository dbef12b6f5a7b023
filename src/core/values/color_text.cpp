#include "values/plain_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace troupe::core {
namespace {

float from_byte(unsigned byte) {
    return static_cast<float>(byte) / 255;
}

unsigned to_byte(float part) {
    return part > 0 ? static_cast<unsigned>(std::lround(std::min(part, 1.0F) * 255)) : 0;
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) {
        return std::nullopt;
    }
    unsigned bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(&text[1], end, bits, 16).ptr != end) {
        return std::nullopt;
    }
    const auto part = [&](unsigned place) {
        return from_byte(text.size() == 4 ? ((bits >> (4 * place)) & 0xFU) * 0x11U
                                          : (bits >> (8 * place)) & 0xFFU);
    };
    return Color{part(2), part(1), part(0)};
}

Value color_value(const Color& color) {
    const unsigned r = to_byte(color.r);
    const unsigned g = to_byte(color.g);
    const unsigned b = to_byte(color.b);
    if (color == Color{from_byte(r), from_byte(g), from_byte(b)}) {
        return holding(fmt::format("#{:02x}{:02x}{:02x}", r, g, b));
    }
    return holding(Value::Floats{{color.r, color.g, color.b}, 3});
}

}  // namespace troupe::core
