#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::editor {

/// Whether to wait until the bytes would outlast a power cut.
enum class Flush : std::uint8_t { no, yes };

/// Empty if there is no such file. Throws `Error` if there is one that cannot be read.
[[nodiscard]] std::optional<std::string> read_file(const std::filesystem::path& file);

/// A reader sees the old bytes or the new, never a mixture. Permissions stay, and a symbolic link
/// is followed. Throws `Error`, and leaves the file as it was.
void replace_file(const std::filesystem::path& file, std::string_view bytes, Flush flush);

/// Differs once a file has been written or replaced.
[[nodiscard]] std::string stamp_of(const std::filesystem::path& file);

/// Where unsaved work on a file is kept. Empty if the user has no state folder.
[[nodiscard]] std::filesystem::path recovery_file_of(const std::filesystem::path& file);

}  // namespace troupe::editor
