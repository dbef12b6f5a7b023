#pragma once

#include "collision/pose.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <vector>

namespace troupe::physics {

class Collider;

/// Bullet's dynamic AABB tree, kept balanced. Leaves are padded by an amount that depends on
/// earlier calls, so a search result must be tested exactly before it affects the simulation.
class BoundsTree {
public:
    /// Inserts or updates the collider, and returns its leaf. `leaf` is its previous leaf, or null.
    [[nodiscard]] btDbvtNode* place(btDbvtNode* leaf, Collider& collider, const Bounds& bounds);
    void remove(btDbvtNode* leaf) { tree_.remove(leaf); }

    /// Visits each collider whose leaf box and ancestor boxes all satisfy `is_near`.
    void search(const auto& is_near, const auto& visit) const {
        if (tree_.m_root != nullptr) {
            search(*tree_.m_root, is_near, visit);
        }
    }

    /// The search ends once `is_done` becomes true.
    void each_near(const Bounds& bounds, const bool& is_done, const auto& visit) const {
        const btDbvtVolume volume = volume_of(bounds);
        search([&](const btDbvtVolume& box) { return !is_done && Intersect(volume, box); }, visit);
    }

private:
    [[nodiscard]] static btDbvtVolume volume_of(const Bounds& bounds);

    static void search(const btDbvtNode& node, const auto& is_near, const auto& visit) {
        if (!is_near(node.volume)) {
            return;
        }
        if (node.isleaf()) {
            visit(*static_cast<Collider*>(node.data));
        } else {
            search(*node.childs[0], is_near, visit);
            search(*node.childs[1], is_near, visit);
        }
    }

    btDbvt tree_;
    unsigned placed_ = 0;
};

}  // namespace troupe::physics
