#pragma once

#include "core/text.hpp"

#include <string>

namespace troupe::detail {

/// Takes off a byte-order mark, and converts UTF-16. Throws `Error` if that is damaged.
std::string to_utf8(std::string bytes);

}  // namespace troupe::detail
