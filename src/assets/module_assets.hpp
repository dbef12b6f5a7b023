#pragma once

// Loading and baking the kinds of asset that modules add. As with a picture, the baked form lies
// beside its source, and is ignored once the source has changed. It uses the container of a baked
// model, for the version and the checksum, with the module's bytes in place of the prefab.

#include "scene/asset_store.hpp"

#include <troupe/ext/asset_kind.hpp>

#include <string>

namespace troupe::assets {

/// These two take a full path, and throw `Error` with the file and the cause.
[[nodiscard]] scene::AssetStore::Loaded load_module_asset(const ext::AnyAssetKind& kind,
                                                          const std::string& file);
[[nodiscard]] scene::AssetStore::Baked bake_module_asset(const ext::AnyAssetKind& kind,
                                                         const std::string& file);

}  // namespace troupe::assets
