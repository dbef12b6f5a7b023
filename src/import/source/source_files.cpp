#include "source/source_files.hpp"

#include "assets/files.hpp"
#include "assets/fingerprint.hpp"

#include <troupe/ext/file_names.hpp>
#include <troupe/ext/files.hpp>

#include <algorithm>
#include <charconv>

namespace troupe::import {
namespace {

namespace fs = std::filesystem;

std::string path_of_url(std::string_view url) {
    constexpr std::string_view scheme = "file://";
    if (url.starts_with(scheme)) {
        url.remove_prefix(scheme.size());
    }
    std::string path;
    while (!url.empty()) {
        std::uint8_t byte = 0;
        const bool escape =
            url.size() >= 3 && url[0] == '%' &&
            std::from_chars(&url[1], url.data() + 3, byte, 16).ptr == url.data() + 3;
        path += escape ? static_cast<char>(byte) : url[0];
        url.remove_prefix(escape ? 3 : 1);
    }
    return path;
}

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

}  // namespace

std::optional<fs::path> SourceFiles::find(std::string_view reference) {
    std::string slashed{reference};
    std::ranges::replace(slashed, '\\', '/');
    const fs::path decoded = path_of_url(slashed);

    for (const fs::path& spelling : {fs::path{reference}, fs::path{slashed}, decoded}) {
        record_input(folder_ / spelling);
        if (is_file(folder_ / spelling)) {
            return folder_ / spelling;
        }
    }
    // Assimp puts the model's folder in front of some references.
    const fs::path relative = decoded.is_absolute() ? decoded.lexically_relative(folder_) : decoded;
    if (std::optional<fs::path> found = find_ignoring_case(relative)) {
        return found;
    }
    // Some exporters start a relative path with a slash.
    if (std::optional<fs::path> found = find_ignoring_case(decoded.relative_path())) {
        return found;
    }
    return find_ignoring_case(decoded.filename());
}

std::optional<fs::path> SourceFiles::find_ignoring_case(const fs::path& relative) {
    fs::path found = folder_;
    for (const fs::path& name : relative) {
        if (std::error_code ignored; fs::exists(found / name, ignored)) {
            found /= name;
            continue;
        }
        record_input(found);
        std::vector<fs::path> matches = assets::list_folder(found);
        std::erase_if(matches, [&](const fs::path& entry) {
            return ext::lower_case(entry.filename()) != ext::lower_case(name);
        });
        if (matches.size() != 1) {
            return std::nullopt;
        }
        found = matches.front();
    }
    record_input(found);
    return is_file(found) ? std::optional{found} : std::nullopt;
}

std::optional<std::string> SourceFiles::read(const fs::path& file) {
    std::optional<std::string> bytes = ext::try_read_file(file);
    fingerprints_.try_emplace(file, bytes ? assets::fingerprint_of_bytes(*bytes) : 0);
    return bytes;
}

// Only the first fingerprint is kept, so a file that changes during the import makes the cache
// entry stale.
void SourceFiles::record_input(const fs::path& path) {
    if (!fingerprints_.contains(path)) {
        fingerprints_.emplace(path, assets::fingerprint_at(path));
    }
}

std::vector<assets::Input> SourceFiles::inputs() const {
    std::vector<assets::Input> inputs;
    inputs.reserve(fingerprints_.size());
    for (const auto& [path, fingerprint] : fingerprints_) {
        inputs.push_back({path, fingerprint});
    }
    return inputs;
}

}  // namespace troupe::import
