#pragma once

// What each kind of joint allows.

#include "dynamics/constraint.hpp"

#include <troupe/behaviours/joint.hpp>

namespace troupe::physics {

/// A joint's frame in the world, as each end carries it. X is the axis, but for a custom joint.
struct JointFrames {
    btTransform own = btTransform::getIdentity();
    btTransform other = btTransform::getIdentity();
};

/// The joint's axis, in its actor's space.
[[nodiscard]] btVector3 unit_axis(const JointSettings& settings);

/// A setting that cannot be honoured beside the others.
struct Contradiction {
    const char* property;
    const char* text;
};
[[nodiscard]] std::optional<Contradiction> contradiction_in(const JointSettings& settings);

/// In degrees and metres. A hinge's angle is the one, among whole turns, that is nearest to `near`.
[[nodiscard]] float angle_of(const JointSettings& settings, const JointFrames& frames, double near);
[[nodiscard]] float travel_of(const JointSettings& settings, const JointFrames& frames);

/// Gives the tie its rows for one step. `length` is a spring's at rest, and `angle` a hinge's.
void apply_rules(const JointSettings& settings, const JointFrames& frames, float length,
                 float angle, Constraint& tie, float dt);

}  // namespace troupe::physics
