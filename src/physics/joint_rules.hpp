#pragma once

// What each kind of joint allows.

#include "tie.hpp"

#include <troupe/behaviours/joint.hpp>

namespace troupe::physics {

/// A joint's frame in the world, as each end carries it. X is the axis, but for a custom joint.
struct JointFrames {
    btTransform own = btTransform::getIdentity();
    btTransform other = btTransform::getIdentity();
};

/// The joint's axis, in its actor's space.
[[nodiscard]] btVector3 unit_axis(const JointSettings& settings);

/// In degrees and metres.
[[nodiscard]] float angle_of(const JointSettings& settings, const JointFrames& frames);
[[nodiscard]] float travel_of(const JointSettings& settings, const JointFrames& frames);

/// Gives the tie its rows for one step. `length` is a spring's at rest.
void apply_rules(const JointSettings& settings, const JointFrames& frames, float length, Tie& tie,
                 float dt);

}  // namespace troupe::physics
