#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace troupe::editor {

/// Empty if there is no such file. Throws `Error` if there is one that cannot be read.
[[nodiscard]] std::optional<std::string> read_file(const std::filesystem::path& file);

/// Where unsaved work on a file is kept. Empty if the user has no state folder.
[[nodiscard]] std::filesystem::path recovery_file_of(const std::filesystem::path& file);

}  // namespace troupe::editor
