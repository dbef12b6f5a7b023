#pragma once

#include "drivers/driver.hpp"

#include <vector>

namespace troupe::import {

inline constexpr std::size_t most_joints = 65'535;

struct Weight {
    std::uint32_t joint = 0;
    float weight = 0;
};

/// A mesh's skin weights and morph targets, for each vertex of its `aiMesh` and in that mesh's
/// units.
struct Bending {
    /// Empty for a mesh with no skin.
    std::vector<std::vector<Weight>> weights{};
    /// A vertex that no joint moves is bound to one extra joint, after the last.
    std::size_t joint_count = 0;
    std::vector<MorphTarget> targets{};
};

/// Gives the mesh its influences and morph targets, and splits welded vertices that deform
/// differently. Throws `Error`, and changes nothing, if the lists do not fit the mesh.
void bend(MeshData& mesh, const Part& part, const Bending& bending,
          std::vector<std::string>& warnings);

}  // namespace troupe::import
