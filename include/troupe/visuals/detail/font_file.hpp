#pragma once

#include <string>

namespace troupe::detail {

/// Throws `Error` unless the file is a TrueType or OpenType font with outlines, and is all there.
/// It reads only the font's list of tables.
void check_font(const std::string& path);

}  // namespace troupe::detail
