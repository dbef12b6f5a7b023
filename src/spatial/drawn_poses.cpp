#include "spatial/drawn_poses.hpp"

#include "spatial/spaces.hpp"

namespace troupe::detail {

DrawnPoses::DrawnPoses(Spatial& spatial) : spaces_{Spaces::of(spatial)} {
    spaces_.watch();
}

std::span<const LaneChanges> DrawnPoses::take_changes() {
    std::size_t lanes = 0;
    spaces_.each([&](Space& space) {
        LaneChanges& lane = lanes < changes_.size() ? changes_[lanes] : changes_.emplace_back();
        ++lanes;
        lane.space = &space;
        space.motion.take_moves(lane.moved);
        lane.restyled.assign(space.changes.slots().begin(), space.changes.slots().end());
        space.changes.clear();
    });
    changes_.resize(lanes);
    return changes_;
}

glm::mat4 DrawnPoses::matrix(Actor actor, float blend) const {
    Space* space = spaces_.find(actor);
    return space == nullptr ? glm::mat4{1}
                            : to_matrix(space->motion.between(slot_of(actor), blend));
}

Space* DrawnPoses::space_of(Actor actor) const {
    return spaces_.find(actor);
}

}  // namespace troupe::detail
