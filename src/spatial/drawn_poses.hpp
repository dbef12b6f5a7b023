#pragma once

// What the visual world needs of the spatial part. Use it on the stepping thread while no lane
// runs.

#include <troupe/spatial/spatial.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

class Space;

/// The slots of one lane that may look different, each once in a list. Their actors may be gone.
struct LaneChanges {
    Space* space = nullptr;
    /// One that moved in the last step is here at every call. Only actors with `Hierarchy` are,
    /// and new ones count as moved.
    std::vector<std::uint32_t> moved;
    /// Their `Spatial::appearance` or their finish may differ.
    std::vector<std::uint32_t> restyled;
};

/// A world has at most one. From its making on, the world keeps the poses of the step before.
class DrawnPoses {
public:
    explicit DrawnPoses(Spatial& spatial);

    /// What may differ from the last call, by lane. In a still world the lists are empty. The span
    /// is good until the next call.
    std::span<const LaneChanges> take_changes();

    /// The world matrix `blend` of the way through the last step; at 1, exactly the present one.
    /// A new actor, and one that was moved between steps, is simply where it is.
    [[nodiscard]] glm::mat4 matrix(Actor actor, float blend) const;

    /// For reading many actors of one lane. Null for a dead actor.
    [[nodiscard]] Space* space_of(Actor actor) const;

private:
    Spaces& spaces_;
    std::vector<LaneChanges> changes_;
};

}  // namespace troupe::detail
