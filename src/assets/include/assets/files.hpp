#pragma once

#include <troupe/core/compiler.hpp>

#include <filesystem>
#include <vector>

namespace troupe::assets {

/// Returns the folder's entries, sorted. The list is empty if the folder does not exist.
[[nodiscard]] TROUPE_API std::vector<std::filesystem::path> list_folder(
    const std::filesystem::path& folder);

}  // namespace troupe::assets
