#pragma once

// Loads and bakes the kinds of asset that modules add. As with a picture, the baked form is stored
// beside its source, and is ignored once the source has changed. The baked form reuses the baked
// model format for its version and checksum, with the module's bytes in place of the prefab.

#include "scene/asset_store.hpp"

#include <troupe/ext/asset_kind.hpp>

#include <string>

namespace troupe::assets {

/// Both functions take a full path, and throw an `Error` that names the file and the cause.
[[nodiscard]] scene::AssetStore::Loaded load_module_asset(const ext::AnyAssetKind& kind,
                                                          const std::string& file);
[[nodiscard]] scene::AssetStore::Baked bake_module_asset(const ext::AnyAssetKind& kind,
                                                         const std::string& file);

}  // namespace troupe::assets
