#pragma once

#include <troupe/core/compiler.hpp>

// Turning a file's bytes into text. All text in Troupe is UTF-8.

#include <cstdint>
#include <string>
#include <string_view>

namespace troupe::ext {

/// What to do with a part of UTF-16 text that is no character.
enum class StrayUnits : std::uint8_t { refuse, replace };

/// Gives a file's text as UTF-8, without a byte-order mark. A file with the mark of UTF-16 is
/// converted, and any other is taken as UTF-8 and is not checked. Throws `Error` with the cause for
/// damaged UTF-16, for UTF-32, and for a file that starts with a NUL byte.
[[nodiscard]] TROUPE_API std::string decode_text(std::string bytes,
                                                 StrayUnits strays = StrayUnits::refuse);

/// Puts the replacement character, U+FFFD, where the text is not UTF-8.
[[nodiscard]] TROUPE_API std::string valid_utf8(std::string_view text);

}  // namespace troupe::ext
