#pragma once

#include <filesystem>
#include <vector>

namespace troupe::renderer {

/// Where systems keep their fonts, and then where the user does.
[[nodiscard]] std::vector<std::filesystem::path> font_folders();

/// The first DejaVuSans.ttf in or below these folders. Throws `Error` if there is none.
[[nodiscard]] std::filesystem::path find_default_font(
    const std::vector<std::filesystem::path>& folders = font_folders());

}  // namespace troupe::renderer
