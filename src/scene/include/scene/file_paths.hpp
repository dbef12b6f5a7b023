#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/ext/files.hpp>

// Finding the files that a scene names. Every name is UTF-8.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::scene {

using ext::name_of;
using ext::path_of;

struct FoundFile {
    /// As faults show it: relative, if the file that named it was.
    std::string shown;
    std::string full;
    /// Empty unless the disk spells it with other capitals.
    std::string warning;
};

/// Looks for `written` beside the file `holder`, as Windows would: either slash parts folders, and
/// capitals do not matter if only one file matches. Throws `Error` if there is no such file.
TROUPE_API FoundFile find_file(const std::string& holder, std::string written);

/// The full path of a file beside `holder`, whether or not it exists.
TROUPE_API std::string file_beside(const std::string& holder, std::string written);
/// The way back: a file as `holder` would write it.
TROUPE_API std::string file_from(const std::string& holder, const std::string& file);

/// An absolute path, which keeps the file's own name even if that is a link.
TROUPE_API std::string full_path(const std::string& file);

/// The rest of a path that lies under the folder, by their spelling alone.
TROUPE_API std::optional<std::string> name_under(std::string_view folder, std::string_view path);

/// By its ending, and failing that by its first character.
TROUPE_API bool is_json_file(const std::string& file);

}  // namespace troupe::scene
