#pragma once

// What the head and the controllers share: putting an actor where a tracked thing is.

#include <troupe/ext/drawable.hpp>
#include <troupe/xr/controls.hpp>

namespace troupe::tracking {

/// The nearest rig above the actor, or with none its parent.
[[nodiscard]] Actor space_of(Actor actor);

/// The parts of the pose that are not known stay as they are.
void follow(const Behaviour& follower, const XrMotion& motion);

/// The same for one frame's drawing.
[[nodiscard]] std::optional<ext::Latch> latch_to(const Behaviour& follower, const XrMotion& motion);

[[nodiscard]] glm::mat4 matrix_of(glm::vec3 position, glm::quat rotation);

}  // namespace troupe::tracking
