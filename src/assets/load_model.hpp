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
    /// The first that holds the importer supplies it. Each may have drivers in drivers/.
    std::vector<std::filesystem::path> module_folders;
    /// Empty for no cache.
    std::filesystem::path cache_folder;
    Limits limits{};
    std::uintmax_t cache_bytes = std::uintmax_t{4} << 30U;
    /// Where a long import says how far it is.
    std::FILE* progress = stderr;
};

/// The one spelling of a file's path. It keeps the file's own name even if that is a link, since
/// what a model names lies beside that name.
[[nodiscard]] std::filesystem::path model_path(const std::filesystem::path& file);

/// Reads a model from a baked folder or the cache, or else runs the importer and keeps its answer.
/// Any thread may call this. Throws `Error`.
[[nodiscard]] TROUPE_API BakedModel load_model(const std::filesystem::path& file,
                                               const ImportSettings& settings,
                                               AssetKind kind = AssetKind::model);

}  // namespace troupe::assets
