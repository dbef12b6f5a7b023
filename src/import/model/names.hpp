#pragma once

#include <troupe/core/compiler.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import {

/// Assimp matches objects by name, but the names in a file need not be unique. So Assimp is given
/// names that end in this mark and a number.
inline constexpr std::string_view identity_mark = "$id$";

/// Recovers the artist's name from a name that was given to Assimp.
[[nodiscard]] inline std::string_view authored_name(std::string_view name) {
    return name.substr(0, name.find(identity_mark));
}

/// Returns `wanted`, or else the first of "wanted_2", "wanted_3" and so on that is not taken.
[[nodiscard]] std::string free_name(const std::string& wanted, const auto& is_taken) {
    std::string name = wanted;
    for (int number = 2; is_taken(name); ++number) {
        name = wanted + '_' + std::to_string(number);
    }
    return name;
}

/// Gives the children of one node unique names that are valid in a path.
class TROUPE_API SiblingNames {
public:
    /// Returns a name for each wanted name. A valid name goes unchanged to the first child that
    /// wants it, and repeats get "_2", "_3" and so on.
    [[nodiscard]] std::vector<std::string> claim(const std::vector<std::string>& wanted);

private:
    /// The names that are taken, each with the last number that was appended to it.
    std::unordered_map<std::string, std::size_t> taken_;
};

}  // namespace troupe::import
