#pragma once

#include "assets/baked_model.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::assets {

/// Returns troupe/models in the user's cache folder, or an empty path if there is no such folder.
[[nodiscard]] std::filesystem::path user_cache_folder();

/// Returns nothing if the entry is missing or damaged, or if any of its inputs has changed. Reading
/// an entry marks it as recently used.
[[nodiscard]] std::optional<BakedModel> read_cache_entry(const std::filesystem::path& entry);

/// The write is atomic: other threads and processes see either the old entry or the new entry.
/// Throws `std::runtime_error`.
void write_cache_entry(const std::filesystem::path& entry, std::string_view bytes);

/// Deletes the least recently used entries, until the rest fit in `bytes` or only the newest is
/// left. Touches no files except entries and their abandoned temporary files.
void trim_cache(const std::filesystem::path& folder, std::uintmax_t bytes);

}  // namespace troupe::assets
