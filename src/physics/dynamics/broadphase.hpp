#pragma once

#include "collision/bounds_tree.hpp"
#include "shapes/collider.hpp"

namespace troupe::physics {

/// Finds the colliders near a box. There is one tree for each role.
class Broadphase {
public:
    /// Inserts or updates the collider, with the bounds of its motion.
    void place(Collider& collider) {
        collider.bounds = collider.solid->swept(collider.motion);
        collider.leaf = tree(collider.role).place(collider.leaf, collider, collider.bounds);
    }
    void remove(Collider& collider) {
        tree(collider.role).remove(std::exchange(collider.leaf, nullptr));
    }

    /// Visits the colliders of the given roles whose bounds overlap `bounds`. The order depends on
    /// earlier calls. A visitor may set `is_done` to end the search.
    void each_near(const Bounds& bounds, std::initializer_list<Role> roles, const auto& visit,
                   const bool& is_done = false) const {
        for (const Role role : roles) {
            trees_.at(static_cast<std::size_t>(role))
                .each_near(bounds, is_done, [&](Collider& collider) {
                    if (collider.bounds.meets(bounds)) {
                        visit(collider);
                    }
                });
        }
    }

    [[nodiscard]] const std::array<BoundsTree, 4>& trees() const { return trees_; }

private:
    BoundsTree& tree(Role role) { return trees_.at(static_cast<std::size_t>(role)); }

    std::array<BoundsTree, 4> trees_;
};

}  // namespace troupe::physics
