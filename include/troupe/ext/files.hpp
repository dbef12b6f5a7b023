#pragma once

// Reading and writing whole files, and finding the user's folders:
//
//     const auto file = ext::user_path(ext::UserFolder::data, "my-game/scores.txt");
//     const std::string scores = ext::try_read_file(file).value_or("");
//     std::filesystem::create_directories(file.parent_path());
//     ext::replace_file(file, scores + "100\n");
//
// Any thread may call these functions.

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace troupe::ext {

/// Makes a path from UTF-8 text. Troupe keeps every file name in UTF-8, whereas the constructor of
/// `std::filesystem::path` and its `string()` use the system's own encoding.
[[nodiscard]] TROUPE_API std::filesystem::path path_of(std::string_view name);
/// Gives a path as UTF-8 text, with forward slashes.
[[nodiscard]] TROUPE_API std::string name_of(const std::filesystem::path& path);

/// A file could not be read or written. `what()` names the file and the cause.
class TROUPE_API FileError : public Error {
public:
    FileError(const std::string& message, std::error_code code) : Error{message}, code_{code} {}

    /// The cause alone, for a caller that words its own message.
    [[nodiscard]] std::error_code code() const { return code_; }

private:
    std::error_code code_;
};

struct TROUPE_API ReadOptions {
    /// Reading stops after this many bytes. A longer file is not an error.
    std::uint64_t max_bytes = std::numeric_limits<std::uint64_t>::max();
    /// Pipes and devices are refused by default, because reading one may block or never end.
    bool allow_pipes = false;
};

/// Gives a file's bytes, with no conversion of line ends or encodings. Throws `FileError`.
[[nodiscard]] TROUPE_API std::string read_file(const std::filesystem::path& file,
                                               ReadOptions options = {});
/// The same, but gives nothing if the file is missing or cannot be read.
[[nodiscard]] TROUPE_API std::optional<std::string> try_read_file(const std::filesystem::path& file,
                                                                  ReadOptions options = {});

/// Whether a write waits until the bytes are on the disk, so that they would survive a power cut.
enum class Flush : std::uint8_t { no, yes };

/// Creates or replaces a file atomically: a reader sees either all of the old bytes or all of the
/// new ones. The bytes go to ".troupe-XXXXXXXX.part" in the same folder, which must exist, and that
/// file is then renamed. The file keeps its owner and permissions, and a symbolic link is followed.
/// A pipe or a device is written to directly. Throws `FileError`, and leaves the old file intact.
TROUPE_API void replace_file(const std::filesystem::path& file, std::string_view bytes,
                             Flush flush = Flush::yes);
/// The same, for contents that `write` streams out piece by piece.
TROUPE_API void replace_file(const std::filesystem::path& file,
                             const std::function<void(std::ostream&)>& write);

/// How a file will be written: with `replace_file`, or by opening the file itself.
enum class Writing : std::uint8_t { by_replacing, in_place };

/// Throws `FileError` if the file or its folder does not allow that kind of write. Call it before
/// long work, so that the work is not lost at the end. It does not change the file.
TROUPE_API void require_writable(const std::filesystem::path& file, Writing how);

/// Swaps two files or folders atomically. Gives false, and changes nothing, if that fails or the
/// file system does not support it.
[[nodiscard]] TROUPE_API bool exchange_names(const std::filesystem::path& a,
                                             const std::filesystem::path& b);

/// Tells whether a file has changed, without reading it. A file's stamp is different after the file
/// has been written, replaced or deleted.
struct FileStamp {
    /// The file system's number for the file, such as its inode.
    std::uint64_t identity = 0;
    /// In bytes, or negative if there is no such file.
    std::int64_t size = -1;
    /// When the contents last changed, in nanoseconds of the system clock. Programs can set this.
    std::int64_t written = 0;
    /// When the contents or the attributes last changed. No program can set this time back.
    std::int64_t touched = 0;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};
[[nodiscard]] TROUPE_API FileStamp stamp_of(const std::filesystem::path& file);

/// The absolute path that a write to `file` would reach. Symbolic links are followed, even one
/// whose target does not exist yet.
[[nodiscard]] TROUPE_API std::filesystem::path target_of(const std::filesystem::path& file);

enum class UserFolder : std::uint8_t {
    cache,  ///< For files that can be made again. On Linux it is ~/.cache by default.
    state,  ///< For history and recovery files: ~/.local/state.
    data,   ///< For files that the user would miss, such as saves: ~/.local/share.
};

/// The path of `name` under "troupe" in one of the user's folders, or an empty path if the user has
/// no such folder. It creates no file or folder.
[[nodiscard]] TROUPE_API std::filesystem::path user_path(UserFolder folder,
                                                         const std::filesystem::path& name);

}  // namespace troupe::ext
