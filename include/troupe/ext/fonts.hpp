#pragma once

#include <troupe/core/compiler.hpp>

#include <cstdint>
#include <string>

namespace troupe::ext {

/// Throws `Error` unless the file is a complete TrueType or OpenType font with outlines. Reads only
/// the font's table directory, and returns a number that changes when the file does.
TROUPE_API std::uint64_t check_font(const std::string& path);

}  // namespace troupe::ext
