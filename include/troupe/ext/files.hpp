#pragma once

// What Troupe and its editor need of files, beyond <filesystem>.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace troupe::ext {

/// Throws `Error` with the cause, also for a pipe or a device, which might never end.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// Whether to wait until the bytes would outlast a power cut.
enum class Flush : std::uint8_t { no, yes };

/// Writes ".troupe-XXXXXXXX.part" beside the file, and renames that, so a reader sees the old bytes
/// or the new, whole. Owner and permissions stay, a symbolic link is followed, and a pipe or a
/// device is simply written to. Throws `Error` with the cause, and leaves the file as it was.
void replace_file(const std::filesystem::path& file, std::string_view bytes,
                  Flush flush = Flush::yes);
/// The same for bytes that are written bit by bit.
void replace_file(const std::filesystem::path& file,
                  const std::function<void(std::ostream&)>& write);

enum class Writing : std::uint8_t { by_replacing, in_place };

/// Throws `Error` with the cause if writing the file in that way would plainly fail.
void require_writable(const std::filesystem::path& file, Writing how);

/// Gives each the other's name in one move. False if the file system cannot.
[[nodiscard]] bool exchange_names(const std::filesystem::path& a, const std::filesystem::path& b);

/// Differs once a file has been written or replaced.
struct FileStamp {
    std::uint64_t identity = 0;
    /// Negative if there is no such file.
    std::int64_t size = -1;
    /// In nanoseconds of the system clock. No program can set `touched` back.
    std::int64_t written = 0;
    std::int64_t touched = 0;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
[[nodiscard]] FileStamp stamp_of(const std::filesystem::path& file);

/// The absolute path that writing would reach, also through a link that leads nowhere yet.
[[nodiscard]] std::filesystem::path target_of(const std::filesystem::path& file);

enum class UserFolder : std::uint8_t { cache, state, data };

/// A path under Troupe's own part of that folder. Empty if the user has none.
[[nodiscard]] std::filesystem::path user_path(UserFolder folder, const std::filesystem::path& name);

}  // namespace troupe::ext
