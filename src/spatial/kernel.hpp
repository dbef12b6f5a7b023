#pragma once

#include <troupe/core/compiler.hpp>

#include "affine.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

namespace troupe::spatial {

/// Set in a node's entry in `parents` if it may be a parent itself.
inline constexpr std::uint32_t has_children = 1U << 31U;

/// A lane's transform arrays, each a whole number of blocks long.
struct Nodes {
    const Float4* positions;
    const Float4* rotations;
    /// By block.
    const Float4* const* scales;
    const std::uint32_t* parents;
    Mark* marks;
    Affine* worlds;
    /// Every node with a marked parent is marked already, so the marks are only read.
    bool marks_are_spread = false;
};

/// For each node from `first` up to `end` that is marked or has a marked parent, computes the world
/// matrix and marks the node. Uses the widest vectors that the processor has.
TROUPE_API void sweep_nodes(const Nodes& nodes, std::uint32_t first, std::uint32_t end);
/// Highway's number for the instruction set that `sweep_nodes` uses.
TROUPE_API std::int64_t sweep_target();

/// A bit for each dirty mark of a block.
inline std::uint64_t dirty_bits(const Mark* block) {
    std::uint64_t bits = 0;
    TROUPE_UNROLL(8)
    for (unsigned eighth = 0; eighth < 8; ++eighth) {
        std::uint64_t marks = 0;
        std::memcpy(&marks, block + (std::size_t{8} * eighth), sizeof marks);
        // Each byte is 0 or 1, and the product gathers them in its top byte.
        static_assert(std::endian::native == std::endian::little);
        bits |= marks * 0x0102040810204080U >> 56U << (8 * eighth);
    }
    return bits;
}

/// Marks each node from `first` to the end of its block whose parent is marked. Returns the block's
/// `dirty_bits`.
inline std::uint64_t spread_marks(const Nodes& nodes, std::uint32_t first) {
    const std::uint32_t start = first - (first % LocalPoses::block_size);
    std::uint64_t dirty = dirty_bits(nodes.marks + start);
    for (std::uint64_t clean = ~dirty & (~std::uint64_t{0} << (first - start)); clean != 0;
         clean &= clean - 1) {
        const std::uint32_t node = start + std::countr_zero(clean);
        const Mark above = nodes.marks[node] = nodes.marks[nodes.parents[node] & ~has_children];
        dirty |= (clean & -clean) * static_cast<std::uint64_t>(above);
    }
    return dirty;
}

}  // namespace troupe::spatial
