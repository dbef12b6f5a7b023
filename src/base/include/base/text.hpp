#pragma once

#include <troupe/core/compiler.hpp>

// Escapes user-supplied text for a log or a terminal.

#include <string>
#include <string_view>

namespace troupe::base {

/// Whether a terminal or an editor may act on the character, by moving the cursor, ending the line
/// or reversing the text direction.
constexpr bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// Returns one line of UTF-8, with control characters and invalid bytes escaped, as in \n or \x1b.
TROUPE_API std::string printable(std::string_view text);
/// Like `printable`, but keeps tabs and line breaks. Each line after the first begins with a space,
/// so that it cannot be mistaken for a separate log entry.
TROUPE_API std::string log_entry(std::string_view text);

inline constexpr std::string_view out_of_memory_text = "out of memory, so the run ends here";

/// Writes a log entry to standard error. A failure is ignored, as there is nowhere to report it.
TROUPE_API void print_log(std::string_view text);

}  // namespace troupe::base
