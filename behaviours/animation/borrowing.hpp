// Makes a clip from one file play on the same rig in another.
//
// Bones are paired by name. A bone whose parent is paired too keeps its keys, apart from a change
// of unit. The files may hold the rig under different nodes, so the keys of any other bone are
// converted from the one parent's space to the other's.
#pragma once

#include "skeleton.hpp"

namespace troupe::animation {

struct BorrowedClip {
    AnimationClip clip;
    /// The bones that the clip moves and that the model lacks.
    std::vector<std::string> missing;
};

/// Converts one of `source`'s clips. The result's tracks refer to the channels of `rig`, to which
/// this adds the nodes and channels that are not there yet.
[[nodiscard]] BorrowedClip borrow(const ModelData& source, const AnimationClip& clip,
                                  const Skeleton& target, AnimationData& rig);

}  // namespace troupe::animation
