#pragma once

#include <troupe/core/compiler.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace troupe::import {

class NodeTree;

/// A JSON string, with its quotes. Throws unless the text is UTF-8.
[[nodiscard]] TROUPE_API std::string json_string(std::string_view text);

/// The behaviour that draws one of a model's meshes.
[[nodiscard]] TROUPE_API std::string visual_text(const std::filesystem::path& model,
                                                 std::size_t part);

/// The tree as one actor in the scene format.
[[nodiscard]] std::string prefab_text(const NodeTree& tree);

}  // namespace troupe::import
