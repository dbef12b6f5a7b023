#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import {

/// Assimp ties things together by their names, which need not differ in a file. So it is shown
/// names that end in this mark and a number.
inline constexpr std::string_view identity_mark = "$id$";

/// The name that the artist gave, from one that Assimp was shown.
[[nodiscard]] inline std::string_view authored_name(std::string_view name) {
    return name.substr(0, name.find(identity_mark));
}

/// Gives the children of one node names that differ, and that a path can spell.
class SiblingNames {
public:
    /// One name for each that is wanted. A name that is fine as it stands goes to the first to want
    /// it; repeats get "_2", "_3" and so on.
    [[nodiscard]] std::vector<std::string> claim(const std::vector<std::string>& wanted);

private:
    /// The names that are taken, each with the last number that was put after it.
    std::unordered_map<std::string, std::size_t> taken_;
};

}  // namespace troupe::import
