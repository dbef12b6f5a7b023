#pragma once

// What the visual world needs of the spatial part. Use it on the stepping thread while no lane
// runs.

#include <troupe/spatial/spatial.hpp>

#include <span>
#include <vector>

namespace troupe::detail {

class Space;

/// A world has at most one. From its making on, the world keeps the poses of the step before.
class DrawnPoses {
public:
    explicit DrawnPoses(Spatial& spatial);

    /// The live actors, each once, whose `matrix` or `Spatial::appearance` may differ from what it
    /// was at the last call. An actor that moved in the last step is among them at every call, and
    /// in a still world there are none. Moves are reported for actors with `Hierarchy`, which is
    /// new ones too. The span is good until the next call.
    std::span<const Actor> take_changes();

    /// The world matrix `blend` of the way through the last step; at 1, exactly the present one.
    /// A new actor, and one that was moved between steps, is simply where it is.
    [[nodiscard]] glm::mat4 matrix(Actor actor, float blend) const;

    /// For reading many actors of one lane. Null for a dead actor.
    [[nodiscard]] Space* space_of(Actor actor) const;

private:
    Spaces& spaces_;
    std::vector<Actor> changes_;
};

}  // namespace troupe::detail
