#pragma once

#include "assets/baked_model.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

namespace troupe::assets {

/// troupe/models in the user's cache folder. Empty if the user has none.
[[nodiscard]] std::filesystem::path user_cache_folder();

/// Nothing if the entry is missing or damaged, or if any of its inputs has changed.
[[nodiscard]] std::optional<BakedModel> read_cache_entry(const std::filesystem::path& entry);

/// Other threads and processes see the old entry or the new one, whole. Throws `std::system_error`.
void write_cache_entry(const std::filesystem::path& entry, std::string_view bytes);

}  // namespace troupe::assets
