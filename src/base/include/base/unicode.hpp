#pragma once

#include "base/text.hpp"

#include <string>

namespace troupe::base {

/// Takes off a byte-order mark, and converts UTF-16. Throws `Error` if that is damaged.
std::string to_utf8(std::string bytes);

bool is_utf8(std::string_view text);
/// Two digits for each byte. The way back throws `Error`.
std::string to_hexadecimal(std::string_view bytes);
std::string from_hexadecimal(const std::string& digits);

}  // namespace troupe::base
