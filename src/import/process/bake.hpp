#pragma once

#include <troupe/core/compiler.hpp>

#include "assets/baked_model.hpp"

#include <filesystem>
#include <vector>

namespace troupe::import {

/// Reads a model and hands it to each driver. The paths are absolute. Assimp may abort on any file,
/// so only the importer process calls this.
[[nodiscard]] TROUPE_API assets::BakedModel bake(
    const std::filesystem::path& file, const std::vector<std::filesystem::path>& driver_files);

/// Returns a model that holds one texture and nothing else.
[[nodiscard]] TROUPE_API assets::BakedModel bake_picture(const std::filesystem::path& file);

}  // namespace troupe::import
