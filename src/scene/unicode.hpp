#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace troupe::detail {

constexpr bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The bytes in the first character of some text, or 0 if they are not well-formed UTF-8.
std::size_t character_size(std::string_view text);

/// Takes off a byte-order mark, and converts UTF-16. Throws `Error` if that is damaged.
std::string to_utf8(std::string bytes);

}  // namespace troupe::detail
