#include "assets/files.hpp"

#include <algorithm>
#include <fstream>

namespace troupe::assets {

std::optional<std::string> read_file(const std::filesystem::path& file) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) {
        return std::nullopt;
    }
    std::string bytes(size, '\0');
    std::ifstream in{file, std::ios::binary};
    if (!in.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return std::nullopt;
    }
    return bytes;
}

std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator{folder, ignored},
                                               {}};
    std::ranges::sort(entries);
    return entries;
}

}  // namespace troupe::assets
