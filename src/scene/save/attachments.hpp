#pragma once

#include <troupe/core/asset_path.hpp>
#include <troupe/core/prefab.hpp>

#include <array>
#include <string_view>
#include <vector>

namespace troupe::scene {

/// The key of an untyped `Value::Floats` in a save, by its meaning.
inline constexpr std::array<std::string_view, 3> float_tags{"floats", "rotation", "color"};

/// The prefabs and files that saved actors refer to by index.
struct Attachments {
    std::vector<Prefab> prefabs;
    std::vector<AssetPath> files;
};

}  // namespace troupe::scene
