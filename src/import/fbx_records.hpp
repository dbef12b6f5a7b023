#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import {

struct FbxRecord {
    std::string_view name;
    /// Strings, 64-bit integers and the elements of arrays of reals, as a text file spells them.
    std::vector<std::string> values{};
};

/// The records with these names, at any depth and in the file's order, of a text or binary FBX file
/// that Assimp has accepted.
[[nodiscard]] std::vector<FbxRecord> fbx_records(std::string_view fbx,
                                                 const std::set<std::string_view>& names);

}  // namespace troupe::import
