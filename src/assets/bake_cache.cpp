#include "bake_cache.hpp"

#include "assets/files.hpp"
#include "assets/fingerprint.hpp"

#include <troupe/ext/files.hpp>

#include <algorithm>
#include <cctype>

namespace troupe::assets {
namespace {

using Clock = std::filesystem::file_time_type::clock;

bool unchanged(const Input& input) {
    return fingerprint_at(ext::path_of(input.path)) == input.fingerprint;
}

/// Whether `name` matches `form`, in which "#" stands for a hexadecimal digit.
bool has_form(const std::string& name, std::string_view form) {
    const auto fits = [](char letter, char wanted) {
        return wanted == '#' ? std::isxdigit(static_cast<unsigned char>(letter)) != 0
                             : letter == wanted;
    };
    return std::ranges::equal(name, form, fits);
}

}  // namespace

std::filesystem::path user_cache_folder() {
    return ext::user_path(ext::UserFolder::cache, "models");
}

std::optional<BakedModel> read_cache_entry(const std::filesystem::path& entry) {
    try {
        BakedModel baked = decode(ext::try_read_file(entry).value_or(""));
        if (std::ranges::all_of(baked.inputs, unchanged)) {
            std::error_code read_only;
            std::filesystem::last_write_time(entry, Clock::now(), read_only);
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
    ext::replace_file(entry, bytes, ext::Flush::no);
}

void trim_cache(const std::filesystem::path& folder, std::uintmax_t bytes) {
    struct Entry {
        Clock::time_point used;
        std::uintmax_t size;
        std::filesystem::path file;
    };
    std::vector<Entry> entries;
    // Another process may be trimming too.
    std::error_code gone;
    for (const std::filesystem::path& file : list_folder(folder)) {
        const Clock::time_point used = std::filesystem::last_write_time(file, gone);
        const std::uintmax_t size = gone ? 0 : std::filesystem::file_size(file, gone);
        if (gone) {
            continue;
        }
        if (has_form(ext::name_of(file.filename()), "################.baked")) {
            entries.push_back({used, size, file});
        } else if (has_form(ext::name_of(file.filename()), ".troupe-########.part") &&
                   used < Clock::now() - std::chrono::hours{24}) {
            std::filesystem::remove(file, gone);
        }
    }
    std::ranges::sort(entries, std::greater{}, &Entry::used);
    std::uintmax_t total = 0;
    for (const Entry& entry : entries) {
        total += entry.size;
        if (total > bytes && &entry != entries.data()) {
            std::filesystem::remove(entry.file, gone);
        }
    }
}

}  // namespace troupe::assets
