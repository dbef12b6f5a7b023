#pragma once

#include <troupe/core/compiler.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace troupe::base {

/// The `removed` bytes at `at` in the old text have given way to `inserted` bytes.
struct Difference {
    std::size_t at = 0;
    std::size_t removed = 0;
    std::size_t inserted = 0;
};

/// In order, and apart from one another. It takes about as long as comparing the texts, and so may
/// report more than has changed.
[[nodiscard]] TROUPE_API std::vector<Difference> differences(std::string_view before,
                                                             std::string_view after);

}  // namespace troupe::base
