#pragma once

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/xr/xr.hpp>

namespace troupe::interaction {

/// A stick counts as pushed beyond the first threshold, and as at rest within the second.
constexpr float stick_pushed = 0.6F;
constexpr float stick_at_rest = 0.3F;

/// The user's rig and input, as seen by a behaviour that moves the rig from one of its controllers.
struct Player {
    /// Throws `Error` unless the behaviour's actor is under an `XrRig`.
    explicit Player(const Behaviour& mover);

    /// Zero while the controller is disabled, or its stick scrolls a panel.
    [[nodiscard]] glm::vec2 stick() const;
    /// The head's pose in the world. While untracked, it is the `XrHead`'s pose, or else the rig's.
    [[nodiscard]] glm::mat4 head() const;

    const Xr& xr;
    const XrController& controller;
    XrRig& rig;
    Hierarchy& rig_pose;
};

/// The nearest `XrRig` at or above the actor, or null.
[[nodiscard]] Actor rig_of(Actor actor);

/// Reports the error that constructing a `Player` would throw.
void check_rig(const Behaviour& mover, Findings& findings);

/// Whether a ray from `aimer` has hit the player's own shape, or the shape of a held object. With
/// no rig above it, the player is the aimer and its ancestors.
bool is_own_shape(const RayHit& hit, Actor aimer);

}  // namespace troupe::interaction
