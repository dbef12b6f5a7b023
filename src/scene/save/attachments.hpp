#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/prefab.hpp>

#include <vector>

namespace troupe::scene {

/// The prefabs and files that saved actors refer to by index.
struct Attachments {
    std::vector<Prefab> prefabs;
    std::vector<AssetPath> files;
};

}  // namespace troupe::scene
