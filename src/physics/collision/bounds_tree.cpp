#include "collision/bounds_tree.hpp"

#include "simulation/bullet.hpp"

namespace troupe::physics {
namespace {

/// A leaf is padded by up to this fraction of its size, so that small moves need no update.
constexpr double slack = 0.1;

float area_of(const btDbvtVolume& volume) {
    const btVector3 size = volume.Lengths();
    return (size.x() * size.y()) + (size.y() * size.z()) + (size.z() * size.x());
}

/// Swaps a child with one of its sibling's children, if that makes the sibling's box smaller.
/// Without this, N boxes that are added along a line make a tree of depth N.
void rotate(btDbvtNode& node) {
    float best_gain = 0;
    int best_side = 0;
    int best_grandchild = 0;
    btDbvtVolume best_volume = node.volume;
    for (const int side : {0, 1}) {
        const btDbvtNode& sibling = *node.childs[1 - side];
        for (int grandchild = 0; grandchild < 2 && sibling.isinternal(); ++grandchild) {
            btDbvtVolume merged;
            Merge(node.childs[side]->volume, sibling.childs[1 - grandchild]->volume, merged);
            if (const float gain = area_of(sibling.volume) - area_of(merged); gain > best_gain) {
                best_gain = gain;
                best_side = side;
                best_grandchild = grandchild;
                best_volume = merged;
            }
        }
    }
    if (best_gain > 0) {
        btDbvtNode& sibling = *node.childs[1 - best_side];
        std::swap(node.childs[best_side], sibling.childs[best_grandchild]);
        node.childs[best_side]->parent = &node;
        sibling.childs[best_grandchild]->parent = &sibling;
        sibling.volume = best_volume;
        // Otherwise the boxes that are added over one wide floor form a chain beside it.
        rotate(sibling);
    }
}

}  // namespace

// Rounding to float is monotonic, so boxes that overlap still do.
btDbvtVolume BoundsTree::volume_of(const Bounds& bounds) {
    return btDbvtVolume::FromMM(to_bullet(bounds.low), to_bullet(bounds.high));
}

btDbvtNode* BoundsTree::place(btDbvtNode* leaf, Collider& collider, const Bounds& bounds) {
    const Vec size = bounds.high - bounds.low;
    const double room = slack * std::min({size.x, size.y, size.z});
    if (leaf != nullptr && leaf->volume.Contain(volume_of(bounds)) &&
        volume_of(bounds.widened(size)).Contain(leaf->volume)) {
        return leaf;
    }
    // Each leaf is offset differently, so that many boxes in one place spread over the tree.
    const Vec scatter = glm::fract(Vec{0.819173, 0.671044, 0.549700} * (1.0 * ++placed_));
    btDbvtVolume volume =
        volume_of({bounds.low - (room * (0.5 + scatter)), bounds.high + (room * (1.5 - scatter))});
    if (leaf == nullptr) {
        leaf = tree_.insert(volume, &collider);
    } else {
        tree_.update(leaf, volume);
    }
    for (btDbvtNode* above = leaf->parent; above != nullptr; above = above->parent) {
        rotate(*above);
    }
    return leaf;
}

}  // namespace troupe::physics
