#include "assets/fingerprint.hpp"

#include <troupe/ext/files.hpp>

#include "assets/files.hpp"

#include <xxhash.h>

namespace troupe::assets {

std::uint64_t fingerprint_of_bytes(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t fingerprint_at(const std::filesystem::path& path) {
    if (const std::optional<std::string> bytes = ext::try_read_file(path)) {
        return fingerprint_of_bytes(*bytes);
    }
    std::string names;
    for (const std::filesystem::path& entry : list_folder(path)) {
        names += ext::name_of(entry.filename()) + '/';
    }
    return names.empty() ? 0 : fingerprint_of_bytes(names);
}

}  // namespace troupe::assets
