#pragma once

#include <troupe/core/compiler.hpp>

#include <string>
#include <string_view>

namespace troupe::import {

class NodeTree;

/// A JSON string, with its quotes. Throws unless the text is UTF-8.
[[nodiscard]] TROUPE_API std::string json_string(std::string_view text);

/// The tree as one actor in the scene format.
[[nodiscard]] std::string prefab_text(const NodeTree& tree);

}  // namespace troupe::import
