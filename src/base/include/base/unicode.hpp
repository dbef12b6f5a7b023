#pragma once

// Unicode, beyond <troupe/ext/text.hpp>. Boost.Locale does all of the decoding and encoding.

#include <troupe/core/compiler.hpp>
#include <troupe/ext/text.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::base {

constexpr bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

struct Character {
    /// U+FFFD if the bytes are not valid UTF-8.
    char32_t code = 0;
    /// In bytes, and at least 1. A broken sequence never includes the character after it.
    std::size_t size = 0;
    bool valid = false;
};

/// The text must not be empty.
TROUPE_API Character first_character(std::string_view text);
TROUPE_API bool is_utf8(std::string_view text);
TROUPE_API std::string to_utf8(char32_t character);
/// Throws `Error` for half of a surrogate pair.
TROUPE_API std::string from_utf16(std::u16string_view units);

/// What the byte-order mark at the start of a file says, if it has one.
enum class Encoding : std::uint8_t { utf8, marked_utf8, utf16_little, utf16_big };

TROUPE_API Encoding encoding_of(std::string_view bytes);
/// The reverse of `ext::decode_text`. UTF-16 always gets its mark.
TROUPE_API std::string encode_text(std::string_view text, Encoding encoding);

/// Two digits for each byte. `from_hexadecimal` throws `Error` for any other text.
TROUPE_API std::string to_hexadecimal(std::string_view bytes);
TROUPE_API std::string from_hexadecimal(const std::string& digits);

}  // namespace troupe::base
