// Ogre's bare nodes, with no scene manager, so that it keeps no bounding boxes.

#include "../tree.hpp"
#include "peers.hpp"

#include <OgreNode.h>

namespace troupe::benchmark {
namespace {

class Node final : public Ogre::Node {
    Ogre::Node* createChildImpl() override { return nullptr; }
    Ogre::Node* createChildImpl(const Ogre::String& /*name*/) override { return nullptr; }

    /// Ogre computes the matrix only on demand, and that is cheapest while the node is in the
    /// cache.
    void _update(bool children, bool parent_changed) override {
        Ogre::Node::_update(children, parent_changed);
        _getFullTransform();
    }
};

class Propagation : public Subject {
public:
    Propagation(std::size_t count, Moving moving)
        : nodes_(count), moving_{moving}, leaves_{moving_leaves(count)} {
        const Poses poses{0};
        for (std::size_t i = 0; i < count; ++i) {
            if (i > 0) {
                nodes_[parent_of(i)].addChild(&nodes_[i]);
            }
            move(i, poses);
        }
        propagate();
    }

    void run(unsigned pass) override {
        const Poses poses{pass};
        if (moving_ == Moving::all) {
            // Parents move first, so no child has to add itself to its parent's update list.
            for (std::size_t i = 0; i < nodes_.size(); ++i) {
                move(i, poses);
            }
        } else {
            for (const std::uint32_t leaf : leaves_) {
                move(leaf, poses);
            }
        }
        propagate();
    }

    double checksum() override {
        double sum = 0;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            const Ogre::Vector3 corner = nodes_[i]._getFullTransform() * Ogre::Vector3{1, 2, 3};
            sum += sum_of(i, corner.x, corner.y, corner.z);
        }
        return sum;
    }

private:
    void move(std::size_t node, const Poses& poses) {
        const glm::vec3 p = poses.position(node);
        const glm::quat q = poses.rotation(node);
        nodes_[node].setPosition(p.x, p.y, p.z);
        nodes_[node].setOrientation(q.w, q.x, q.y, q.z);
    }

    /// Ogre visits only the branches that asked for an update.
    void propagate() { static_cast<Ogre::Node&>(nodes_[0])._update(true, false); }

    std::vector<Node> nodes_;
    Moving moving_;
    std::vector<std::uint32_t> leaves_;
};

}  // namespace

Peer ogre_peer() {
    return {.propagate_all = make<Propagation, Moving::all>,
            .propagate_1pct = make<Propagation, Moving::few>};
}

}  // namespace troupe::benchmark
