#include "assets/files.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>

#include <algorithm>

namespace troupe::assets {

std::optional<std::string> read_file(const std::filesystem::path& file) {
    try {
        return ext::read_file(file);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator{folder, ignored},
                                               {}};
    std::ranges::sort(entries);
    return entries;
}

}  // namespace troupe::assets
