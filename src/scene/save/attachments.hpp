#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/prefab.hpp>

#include <vector>

namespace troupe::scene {

/// What saved actors name by number.
struct Attachments {
    std::vector<Prefab> prefabs;
    std::vector<AssetPath> files;
};

}  // namespace troupe::scene
