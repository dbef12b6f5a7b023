#pragma once

// Finds the time at which two moving shapes first come within a given gap.
//
// The gap along any fixed axis is a lower bound on the true gap. So the shapes are advanced until
// the gap along the current axis reaches the target, and the best axis is found again there. This
// repeats until the best axis also has the target gap.

#include "collision/separation.hpp"

namespace troupe::physics {

/// A convex part of a body, and that body's motion.
struct MovingPart {
    /// Its pose is relative to the body.
    const Convex& part;
    const Motion& motion;

    [[nodiscard]] Convex at(double time) const {
        Convex placed = part;
        placed.pose = motion.at(time) * part.pose;
        return placed;
    }
    /// The bounds of the whole sweep.
    [[nodiscard]] Bounds bounds() const;
};

struct Approach {
    double time = 0;
    /// The separation at `time`.
    Separation separation{};
    /// Whether the shapes reach the target gap. If not, `separation` shows that they never do.
    bool arrives = false;
};

/// `start` is their separation at time 0, and `target` is the gap to look for.
[[nodiscard]] Approach approach(const MovingPart& a, const MovingPart& b, const Separation& start,
                                double target, double tolerance);

/// An upper bound on how much the gap between the two parts can close in the step.
[[nodiscard]] double most_closing(const MovingPart& a, const MovingPart& b);

}  // namespace troupe::physics
