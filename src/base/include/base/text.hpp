#pragma once

#include <troupe/core/compiler.hpp>

// Text that comes from users, on its way to a log or a terminal.

#include <string>
#include <string_view>

namespace troupe::base {

/// Whether a terminal or an editor may act on it: by moving, ending the line or turning text round.
constexpr bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// One line of UTF-8, in which control characters and stray bytes are spelled out: \n, \x1b.
TROUPE_API std::string printable(std::string_view text);
/// The same with its tabs and line breaks. Each line but the first begins with a space, so that
/// none can pass for an entry of its own.
TROUPE_API std::string log_entry(std::string_view text);

inline constexpr std::string_view out_of_memory_text = "out of memory, so the run ends here";

/// Writes an entry to standard error. If that fails, there is nobody to tell.
TROUPE_API void print_log(std::string_view text);

}  // namespace troupe::base
