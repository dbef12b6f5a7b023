#include "tracking.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace troupe::tracking {

Actor space_of(Actor actor) {
    for (Actor above = actor.parent(); above; above = above.parent()) {
        if (above.has<XrRig>()) {
            return above;
        }
    }
    return actor.parent();
}

void follow(const Behaviour& follower, const XrMotion& motion) {
    auto& place = *follower.actor().get<Hierarchy>();
    const Actor space = space_of(follower.actor());
    if (space == follower.actor().parent()) {
        place.set_pose(motion.position.value_or(place.position()),
                       motion.rotation.value_or(place.rotation()));
        return;
    }
    const auto& spatial = follower.world().subsystem<Spatial>();
    if (motion.position) {
        place.set_world_position(spatial.world_matrix(space) * glm::vec4{*motion.position, 1});
    }
    if (motion.rotation) {
        place.set_world_rotation(spatial.world_rotation(space) * *motion.rotation);
    }
}

std::optional<ext::Latch> latch_to(const Behaviour& follower, const XrMotion& motion) {
    if (!follower.enabled) {
        return std::nullopt;
    }
    const auto& place = *follower.actor().get<Hierarchy>();
    ext::Latch latch{.anchor = space_of(follower.actor())};
    if (motion.rotation) {
        const glm::mat4 pose =
            matrix_of(motion.position.value_or(place.position()), *motion.rotation);
        latch.local = glm::scale(pose, place.scale());
    }
    return latch;
}

glm::mat4 matrix_of(glm::vec3 position, glm::quat rotation) {
    return glm::translate(glm::mat4{1}, position) * glm::mat4_cast(glm::normalize(rotation));
}

}  // namespace troupe::tracking
