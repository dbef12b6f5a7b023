#pragma once

#include <troupe/core/compiler.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::import {

struct FbxRecord {
    std::string_view name;
    /// Strings, numbers and the elements of arrays, as a text file spells them.
    std::vector<std::string> values{};
    /// The second value, as a view into the file, if it is a string. For an object, this is the
    /// name.
    std::string_view title{};
};

[[nodiscard]] inline bool is_binary_fbx(std::string_view fbx) {
    return fbx.starts_with("Kaydara FBX Binary");
}

/// Whether a record's values are an object's: its id, its name and its class.
[[nodiscard]] inline bool is_object(const std::vector<std::string>& values) {
    return values.size() == 3 && !values[0].empty() &&
           values[0].find_first_not_of("-0123456789") == std::string::npos;
}

/// The records with these names, at any depth and in the file's order, of a text or binary file.
/// Throws `Error` for a binary file that is damaged.
[[nodiscard]] TROUPE_API std::vector<FbxRecord> fbx_records(
    std::string_view fbx, const std::set<std::string_view>& names);

/// The same file, with `identity_mark` and the id after the name of each object of these kinds.
[[nodiscard]] std::string with_marked_names(std::string_view fbx,
                                            const std::set<std::string_view>& kinds);

}  // namespace troupe::import
