#pragma once

// What each kind of joint allows.

#include "dynamics/constraint.hpp"

#include <troupe/behaviours/joint.hpp>

namespace troupe::physics {

/// A joint's frame in the world's space, as attached to each end. X is the joint's axis, except in
/// a custom joint.
struct JointFrames {
    btTransform own = btTransform::getIdentity();
    btTransform other = btTransform::getIdentity();
};

/// The joint's axis, in its actor's space.
[[nodiscard]] btVector3 unit_axis(const JointSettings& settings);

/// A setting that conflicts with the other settings.
struct Contradiction {
    const char* property;
    const char* text;
};
[[nodiscard]] std::optional<Contradiction> contradiction_in(const JointSettings& settings);

/// These return degrees and metres. Whole turns are added to a hinge's angle to bring it closest to
/// `near`.
[[nodiscard]] float angle_of(const JointSettings& settings, const JointFrames& frames, double near);
[[nodiscard]] float travel_of(const JointSettings& settings, const JointFrames& frames);

/// Adds one step's rows to the constraint. `length` is a spring's rest length, and `angle` is a
/// hinge's current angle.
void apply_rules(const JointSettings& settings, const JointFrames& frames, float length,
                 float angle, Constraint& constraint, float dt);

}  // namespace troupe::physics
