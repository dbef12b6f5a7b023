#include "assets/bake_cache.hpp"

#include "assets/files.hpp"
#include "assets/fingerprint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <random>

namespace troupe::assets {
namespace {

std::filesystem::path absolute_path_in(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : "";
}

bool unchanged(const Input& input) {
    return fingerprint_at(input.path) == input.fingerprint;
}

}  // namespace

std::filesystem::path user_cache_folder() {
    if (const std::filesystem::path cache = absolute_path_in("XDG_CACHE_HOME"); !cache.empty()) {
        return cache / "troupe/models";
    }
    if (const std::filesystem::path home = absolute_path_in("HOME"); !home.empty()) {
        return home / ".cache/troupe/models";
    }
    return {};
}

std::optional<BakedModel> read_cache_entry(const std::filesystem::path& entry) {
    try {
        BakedModel baked = decode(read_file(entry).value_or(""));
        if (std::ranges::all_of(baked.inputs, unchanged)) {
            return baked;
        }
        return std::nullopt;
    } catch (const BadBakedModel&) {
        return std::nullopt;
    }
}

// There is no sync before the rename: an entry torn by a power cut fails its checksum.
void write_cache_entry(const std::filesystem::path& entry, std::string_view bytes) {
    std::filesystem::create_directories(entry.parent_path());
    const std::string draft = fmt::format("{}.{:08x}", entry.string(), std::random_device{}());
    std::ofstream out{draft, std::ios::binary};
    out << bytes;
    out.close();

    std::error_code error;
    if (out) {
        std::filesystem::rename(draft, entry, error);
    } else {
        error = {errno != 0 ? errno : EIO, std::generic_category()};
    }
    if (error) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw std::system_error{error};
    }
}

}  // namespace troupe::assets
