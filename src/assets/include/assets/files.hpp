#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace troupe::assets {

/// Nothing, unless it is a regular file that can be read: a pipe or a device might never end.
[[nodiscard]] std::optional<std::string> read_file(const std::filesystem::path& file);

/// Sorted. Empty where there is no folder.
[[nodiscard]] std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

}  // namespace troupe::assets
