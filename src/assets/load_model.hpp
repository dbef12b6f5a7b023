#pragma once

#include <troupe/core/compiler.hpp>
#include <troupe/core/limits.hpp>

#include "assets/baked_model.hpp"

#include <cstdio>
#include <filesystem>
#include <vector>

namespace troupe::assets {

/// A picture is baked as a model that holds one texture and nothing else.
enum class AssetKind : std::uint8_t { model, picture };

struct ImportSettings {
    /// The importer comes from the first folder that has it. Any folder may have import drivers in
    /// drivers/.
    std::vector<std::filesystem::path> module_folders;
    /// Empty for no cache.
    std::filesystem::path cache_folder;
    Limits limits{};
    std::uintmax_t cache_bytes = std::uintmax_t{4} << 30U;
    /// The stream to which a long import reports its progress.
    std::FILE* progress = stderr;
};

/// Returns the canonical form of a file's path. The file's own name is kept even if it is a
/// symbolic link, because a model's references are relative to the link's folder.
[[nodiscard]] std::filesystem::path model_path(const std::filesystem::path& file);

/// Reads a model from a baked folder or the cache, or else runs the importer and caches the result.
/// Any thread may call this. Throws `Error`.
[[nodiscard]] TROUPE_API BakedModel load_model(const std::filesystem::path& file,
                                               const ImportSettings& settings,
                                               AssetKind kind = AssetKind::model);

}  // namespace troupe::assets
