#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace troupe::editor {

/// `ext::read_file`, but gives nothing if there is no such file.
[[nodiscard]] std::optional<std::string> read_if_present(const std::filesystem::path& file);

/// The full path of a file that `holder` names. With no holder, it starts from the working folder.
[[nodiscard]] std::string file_beside(const std::string& holder, const std::string& written);
/// The inverse of `file_beside`. A path that is not a full one is returned as it is.
[[nodiscard]] std::string path_from(const std::string& holder, const std::string& path);

/// Where unsaved work on a file is kept. Empty if the user has no state folder.
[[nodiscard]] std::filesystem::path recovery_file_of(const std::filesystem::path& file);

}  // namespace troupe::editor
