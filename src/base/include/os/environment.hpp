#pragma once

#include <troupe/core/compiler.hpp>

// Environment variables, as UTF-8, and the folders that differ from one system to another.

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace troupe::os {

[[nodiscard]] TROUPE_API std::optional<std::string> environment_variable(const char* name);
/// Call it only while no other thread can be reading the environment.
TROUPE_API void set_environment_variable(const char* name, const std::string& value);

/// Returns the folders in a PATH-style variable. Empty entries are dropped: a shell treats an empty
/// entry as the working folder, which must never be searched unless the user names it.
[[nodiscard]] TROUPE_API std::vector<std::string> folders_in_variable(const char* name);

/// Whether the folder is a system library folder, which build tools search by default.
[[nodiscard]] TROUPE_API bool is_system_library_folder(const std::filesystem::path& folder);

}  // namespace troupe::os
