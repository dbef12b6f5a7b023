#pragma once

#include "levels/difference.hpp"

#include <span>

namespace troupe::import {

struct Deviation {
    float largest = 0;
    /// Vertices of the finer level, at the places that differ most.
    std::vector<std::uint32_t> worst{};
};

/// Triangles of a mesh, in a bounding volume hierarchy. The mesh must outlive it.
class Surface {
public:
    /// There is at least one triangle.
    Surface(const MeshData& mesh, std::span<const std::uint32_t> indices);

    /// The Hausdorff distance between two levels of a mesh, by `difference`. It is sampled at the
    /// vertices that were removed, and at the middle of the coarser one's edges and triangles.
    friend Deviation deviation(const Surface& finer, const Surface& coarser,
                               std::size_t worst_count);

private:
    struct Box {
        glm::vec3 low{0};
        glm::vec3 high{0};
    };
    struct Entry {
        Triangle corners;
        glm::vec3 centre;
    };
    struct Search;

    void build(std::size_t node, std::span<Entry> entries);

    const MeshData* mesh_;
    std::vector<Entry> entries_;
    /// Node 1 has all the entries. Nodes 2n and 2n + 1 have the two halves of node n's.
    std::vector<Box> boxes_;
};

}  // namespace troupe::import
