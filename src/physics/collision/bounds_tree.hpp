#pragma once

#include "collision/pose.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <vector>

namespace troupe::physics {

class Collider;

/// Bullet's tree of boxes, kept in balance. A leaf is somewhat larger than it was asked to be, by
/// an amount that depends on the past, so nothing that it finds may matter until it has been
/// tested.
class BoundsTree {
public:
    /// Gives the collider's leaf. `leaf` is the one that it had, or null.
    [[nodiscard]] btDbvtNode* place(btDbvtNode* leaf, Collider& collider, const Bounds& bounds);
    void remove(btDbvtNode* leaf) { tree_.remove(leaf); }

    /// Visits each collider for whose leaf, and the boxes round it, `is_near` holds.
    void search(const auto& is_near, const auto& visit) const {
        if (tree_.m_root != nullptr) {
            search(*tree_.m_root, is_near, visit);
        }
    }

    /// It ends once `is_done` has become true.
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
