#pragma once

// The build leaves a list beside Troupe's own modules, of the names that each one brings. It
// outlives a module that is deleted, so an error can say which one is wanted.

#include <string>
#include <string_view>

namespace troupe::core {

class Catalog;

/// The file of the module that brings a "behaviour", "subsystem" or "message" of that name; empty
/// if none is listed. It reads the lists, so it is for when the name has not been found.
[[nodiscard]] std::string module_with(const Catalog& catalog, std::string_view kind,
                                      std::string_view name);

/// The same as the end of an error.
[[nodiscard]] std::string module_hint(const Catalog& catalog, std::string_view kind,
                                      std::string_view name);

/// The same for a path that has led nowhere, such as "@weather".
[[nodiscard]] std::string module_hint_for_path(const Catalog& catalog, std::string_view path);

}  // namespace troupe::core
