#pragma once

#include "collision/sweep.hpp"
#include "shapes/collider.hpp"

namespace troupe::physics {

/// The part of the collider's local space that may enter the world-space `region` during its
/// motion.
inline Bounds local_region_of(const Collider& collider, const Bounds& region) {
    const Motion& motion = collider.motion;
    const Bounds passed = region.along(-motion.travel);
    const double lever = glm::length(
        glm::max(motion.start.position - passed.low, passed.high - motion.start.position));
    return passed.widened(Vec{lever * std::min(glm::length(motion.turn), 2.0)})
        .at(motion.start.inverse());
}

/// Visits the pairs of convex parts of two colliders that may come within `margin` in this step.
void each_pair_of_parts(const Collider& first, const Collider& second, double margin,
                        const auto& visit) {
    const auto each_part = [margin](const Collider& of, const auto& region, const auto& take) {
        if (const auto& parts = of.solid->parts(); parts.size() == 1 && !parts.front().mesh) {
            take(parts.front().convex);
        } else {
            of.solid->each_convex(local_region_of(of, region().widened(Vec{margin})), take);
        }
    };
    each_part(
        first, [&] { return second.bounds; },
        [&](const Convex& a) {
            const MovingPart moving{a, first.motion};
            each_part(
                second, [&] { return moving.bounds(); },
                [&](const Convex& b) { visit(moving, MovingPart{b, second.motion}); });
        });
}

}  // namespace troupe::physics
