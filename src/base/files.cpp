#include <troupe/ext/files.hpp>

namespace troupe::ext {

std::filesystem::path path_of(std::string_view name) {
    return std::u8string{name.begin(), name.end()};
}

std::string name_of(const std::filesystem::path& path) {
    const std::u8string name = path.generic_u8string();
    return {name.begin(), name.end()};
}

std::optional<std::string> try_read_file(const std::filesystem::path& file, ReadOptions options) {
    try {
        return read_file(file, options);
    } catch (const FileError&) {
        return std::nullopt;
    }
}

}  // namespace troupe::ext
