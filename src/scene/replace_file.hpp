#pragma once

#include <string>
#include <string_view>

namespace troupe::detail {

/// Writes a temporary file beside it, syncs that, and renames it. So whenever the process or the
/// machine stops, the file is the old one or the new one, whole. Throws `Error` with the cause.
void replace_file(const std::string& file, std::string_view bytes);

}  // namespace troupe::detail
