#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::import {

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
