#pragma once

#include <troupe/core/compiler.hpp>

// Beside Troupe's own modules, the build writes a list of the names that each module provides. The
// list remains if a module is deleted, so an error can say which module is missing.

#include <string>
#include <string_view>

namespace troupe::core {

class Catalog;

/// The file of the module that provides a "behaviour", "subsystem" or "message" of that name; empty
/// if none is listed. This reads the lists from disk, so call it only after a lookup has failed.
[[nodiscard]] TROUPE_API std::string module_with(const Catalog& catalog, std::string_view kind,
                                                 std::string_view name);

/// The result of `module_with`, phrased as the end of an error message.
[[nodiscard]] TROUPE_API std::string module_hint(const Catalog& catalog, std::string_view kind,
                                                 std::string_view name);

/// Like `module_hint`, for a path that was not found, such as "@weather".
[[nodiscard]] TROUPE_API std::string module_hint_for_path(const Catalog& catalog,
                                                          std::string_view path);

}  // namespace troupe::core
