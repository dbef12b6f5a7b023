#pragma once

// Helpers that the head and the controllers share, to put an actor at a tracked pose.

#include <troupe/ext/drawable.hpp>
#include <troupe/xr/controls.hpp>

namespace troupe::tracking {

/// The nearest rig above the actor, or the actor's parent if there is no rig.
[[nodiscard]] Actor space_of(Actor actor);

/// The parts of the pose that are not known stay as they are.
void follow(const Behaviour& follower, const XrMotion& motion);

/// Like `follow`, but only for drawing one frame.
[[nodiscard]] std::optional<ext::Latch> latch_to(const Behaviour& follower, const XrMotion& motion);

[[nodiscard]] glm::mat4 matrix_of(glm::vec3 position, glm::quat rotation);

}  // namespace troupe::tracking
