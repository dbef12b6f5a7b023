#pragma once

#include <troupe/core/compiler.hpp>

#include <filesystem>
#include <vector>

namespace troupe::renderer {

/// The system's font folders, and then the user's.
[[nodiscard]] TROUPE_API std::vector<std::filesystem::path> font_folders();

/// The first DejaVuSans.ttf in or below these folders. Throws `Error` if there is none.
[[nodiscard]] TROUPE_API std::filesystem::path find_default_font(
    const std::vector<std::filesystem::path>& folders = font_folders());

}  // namespace troupe::renderer
