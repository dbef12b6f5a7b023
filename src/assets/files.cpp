#include "assets/files.hpp"

#include <algorithm>

namespace troupe::assets {

std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator{folder, ignored},
                                               {}};
    std::ranges::sort(entries);
    return entries;
}

}  // namespace troupe::assets
