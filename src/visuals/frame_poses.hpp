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

    /// Gives the actors whose matrix or appearance may differ from the last frame's, some perhaps
    /// twice. The span is good until the next call.
    std::span<const Actor> begin_frame(float blend, const std::map<Actor, Latch>& latches);

    [[nodiscard]] glm::mat4 matrix(Actor actor) const;
    /// The same, quicker, for an actor of that space.
    [[nodiscard]] glm::mat4 matrix(Actor actor, Space& space) const {
        return latched_.empty() ? space.motion.between(slot_of(actor), blend_) : matrix(actor);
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
