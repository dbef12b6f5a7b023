#pragma once

#include <cstdint>
#include <string>

namespace troupe::ext {

/// Throws `Error` unless the file is a TrueType or OpenType font with outlines, and is all there.
/// It reads only the font's list of tables, and gives a number that changes with the file.
std::uint64_t check_font(const std::string& path);

}  // namespace troupe::ext
