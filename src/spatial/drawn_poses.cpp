#include "spatial/drawn_poses.hpp"

#include "spatial/spaces.hpp"

namespace troupe::detail {

DrawnPoses::DrawnPoses(Spatial& spatial) : spaces_{Spaces::of(spatial)} {
    spaces_.watch();
}

std::span<const Actor> DrawnPoses::take_changes() {
    changes_.clear();
    spaces_.each([this](Space& space) {
        space.motion.propagate(Motion::Kind::jump);
        for (const std::uint32_t slot : space.motion.gliding()) {
            space.changes.add(slot);
        }
        for (const std::uint32_t slot : space.changes.slots()) {
            if (const Actor actor = actor_in_slot(space.lane, slot)) {
                changes_.push_back(actor);
            }
        }
        space.changes.clear();
    });
    return changes_;
}

glm::mat4 DrawnPoses::matrix(Actor actor, float blend) const {
    Space* space = spaces_.find(actor);
    return space == nullptr ? glm::mat4{1} : space->motion.between(slot_of(actor), blend);
}

Space* DrawnPoses::space_of(Actor actor) const {
    return spaces_.find(actor);
}

}  // namespace troupe::detail
