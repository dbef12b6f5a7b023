#pragma once

#include "assets/baked_model.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::assets {

/// troupe/models in the user's cache folder. Empty if the user has none.
[[nodiscard]] std::filesystem::path user_cache_folder();

/// Nothing if the entry is missing or damaged, or if any of its inputs has changed. An entry
/// that is read counts as just used.
[[nodiscard]] std::optional<BakedModel> read_cache_entry(const std::filesystem::path& entry);

/// Other threads and processes see the old entry or the new one, whole.
/// Throws `std::runtime_error`.
void write_cache_entry(const std::filesystem::path& entry, std::string_view bytes);

/// Deletes the entries that were used longest ago, until the rest fit in `bytes` or only the newest
/// is left. It touches no file but entries and their abandoned drafts.
void trim_cache(const std::filesystem::path& folder, std::uintmax_t bytes);

}  // namespace troupe::assets
