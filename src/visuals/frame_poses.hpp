#pragma once

#include "spatial/drawn_poses.hpp"
#include "spatial/space.hpp"

#include <troupe/visuals/detail/exhibit.hpp>

#include <map>
#include <unordered_map>

namespace troupe::detail {

/// Where each actor is drawn in one frame: between its last two poses, unless it is under a latch.
class FramePoses {
public:
    explicit FramePoses(Spatial& spatial) : between_{spatial} {}

    /// Gives what may differ from the last frame, apart from `latched`. Both spans are good until
    /// the next call.
    std::span<const LaneChanges> begin_frame(float blend, const std::map<Actor, Latch>& latches);

    /// The live actors that are under a latch, or were in the last frame.
    [[nodiscard]] std::span<const Actor> latched() const { return changes_; }

    [[nodiscard]] glm::mat4 matrix(Actor actor) const;
    /// The same, quicker, for an actor of that space.
    [[nodiscard]] glm::mat4 matrix(Actor actor, Space& space) const {
        return latched_.empty() ? to_matrix(unlatched(slot_of(actor), space)) : matrix(actor);
    }
    /// Right only for an actor that is under no latch.
    [[nodiscard, gnu::always_inline]] Affine unlatched(std::uint32_t slot, Space& space) const {
        return space.motion.between(slot, blend_);
    }
    [[nodiscard]] Space* space_of(Actor actor) const { return between_.space_of(actor); }

private:
    void place_subtree(Actor root, const std::map<Actor, Latch>& latches);

    DrawnPoses between_;
    float blend_ = 1;
    std::unordered_map<Actor, glm::mat4> latched_;
    std::vector<Actor> changes_;
};

}  // namespace troupe::detail
