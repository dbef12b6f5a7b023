#pragma once

// Finds where two colliders touch, or will touch within the step. The result depends only on their
// shapes and motions, and never on earlier steps.
//
// Separated parts are swept to their time of impact. A speculative contact is made there, with the
// gap that the body has yet to cross. So a fast body is stopped at the surface, and a body that
// only passes close by is unaffected.

#include "collision/manifold.hpp"
#include "collision/sweep.hpp"
#include "shapes/collider.hpp"

namespace troupe::physics {

class ContactFinder {
public:
    /// Adds the patches by which `other` pushes `body`, or might if they came `margin` nearer.
    void find(const Collider& body, Collider& other, double margin,
              std::vector<ContactPatch>& patches);

private:
    void add(const MovingPart& a, const MovingPart& b, const Approach& impact, double least_gap);
    static void reduce_points(std::span<const ContactPoint> points, ContactPatch& patch);

    Manifold manifold_;
    /// The current pair's points, grouped by normal. Groups from `used_` on are spare.
    std::vector<std::vector<ContactPoint>> groups_;
    std::size_t used_ = 0;
};

/// Warm-starts the new points and patches with the impulses of the nearest old ones.
void carry_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now);

/// Copies the impulses exactly, between two lists for which `are_alike` is true.
void take_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now);

/// Whether the two lists have the same points, ignoring impulses.
[[nodiscard]] bool are_alike(std::span<const ContactPatch> a, std::span<const ContactPatch> b);

}  // namespace troupe::physics
