#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace troupe::editor {

/// `ext::read_file`, but gives nothing if there is no such file.
[[nodiscard]] std::optional<std::string> read_if_present(const std::filesystem::path& file);

/// Where unsaved work on a file is kept. Empty if the user has no state folder.
[[nodiscard]] std::filesystem::path recovery_file_of(const std::filesystem::path& file);

}  // namespace troupe::editor
