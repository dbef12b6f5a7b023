#pragma once

// When two moving shapes first come to a given gap.
//
// While the gap along some fixed axis stays wider, so does the true gap. So the two are moved on to
// the time at which it no longer does, and the best axis is found anew there, until it too is
// closed.

#include "collision/separation.hpp"

namespace troupe::physics {

/// A convex part of a body, and that body's motion.
struct Moving {
    /// At its pose in the body.
    const Convex& part;
    const Motion& motion;

    [[nodiscard]] Convex at(double time) const {
        Convex placed = part;
        placed.pose = motion.at(time) * part.pose;
        return placed;
    }
    /// Round all that it passes through.
    [[nodiscard]] Bounds bounds() const;
};

struct Approach {
    double time = 0;
    /// At that time.
    Separation separation{};
    /// They come to the gap that was asked for. If not, `separation` shows that they never do.
    bool arrives = false;
};

/// `start` is their separation at time 0, and `target` is the gap to look for.
[[nodiscard]] Approach approach(const Moving& a, const Moving& b, const Separation& start,
                                double target, double tolerance);

/// The most by which any gap between the two can close in the step.
[[nodiscard]] double most_closing(const Moving& a, const Moving& b);

}  // namespace troupe::physics
