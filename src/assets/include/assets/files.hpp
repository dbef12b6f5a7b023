#pragma once

#include <troupe/core/compiler.hpp>

#include <filesystem>
#include <vector>

namespace troupe::assets {

/// Sorted. Empty where there is no folder.
[[nodiscard]] TROUPE_API std::vector<std::filesystem::path> list_folder(
    const std::filesystem::path& folder);

}  // namespace troupe::assets
