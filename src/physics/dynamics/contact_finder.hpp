#pragma once

// Finds where two colliders touch, or will within the step. It looks only at their shapes and their
// motions, so the same two give the same points whatever went before.
//
// Parts that are apart are swept to where they meet. The contact is made there, and is given the
// gap that the body has yet to cross. So a fast body is stopped at the surface, and one that only
// passes close by is left alone.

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
    void add(const Moving& a, const Moving& b, const Approach& meeting, double least_gap);
    static void thin_out(std::span<const ContactPoint> points, ContactPatch& patch);

    Manifold manifold_;
    /// The points of the pair in hand, by their normals. Those from `used_` on are spare.
    std::vector<std::vector<ContactPoint>> groups_;
    std::size_t used_ = 0;
};

/// Gives each new point and patch the impulses of the old ones that were nearest to it.
void carry_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now);

/// The same to the bit, for two lists that are alike.
void take_impulses(std::span<const ContactPatch> before, std::span<ContactPatch> now);

/// Whether the two have the same points, whatever their impulses.
[[nodiscard]] bool are_alike(std::span<const ContactPatch> a, std::span<const ContactPatch> b);

}  // namespace troupe::physics
