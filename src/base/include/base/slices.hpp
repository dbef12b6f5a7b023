#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace troupe::base {

/// Cuts the indices below `items` into slices of `size`. The last slice may be shorter.
struct Slices {
    std::size_t items;
    std::size_t size;

    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>((items / size) + (items % size != 0 ? 1 : 0));
    }
    [[nodiscard]] std::size_t first(std::size_t slice) const { return slice * size; }
    [[nodiscard]] std::size_t end(std::size_t slice) const {
        return std::min(items, first(slice + 1));
    }
};

}  // namespace troupe::base
