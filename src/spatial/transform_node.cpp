#include "spaces.hpp"

#include <troupe/ext/transform_node.hpp>

namespace troupe::ext {
namespace {

/// Stores a pose that is written in a constructor, before the node is attached.
struct PoseAside : spatial::LocalPoses {
    PoseAside() : LocalPoses{} {
        LocalPoses::operator=({&pose.position, &pose.rotation, &pose.scale, &unread, &unread});
    }

    spatial::LocalPose pose;
    spatial::Mark unread = spatial::Mark::clean;
};

}  // namespace

TransformNode::~TransformNode() {
    if (node_ != 0) {
        static_cast<spatial::Transforms*>(poses_)->vacate(node_);
    } else {
        delete static_cast<PoseAside*>(poses_);
    }
}

void TransformNode::keep_aside() {
    poses_ = new PoseAside;
}

void TransformNode::attach(const Behaviour& owner) {
    spatial::Space& space = spatial::Spaces::of(owner);
    const std::uint32_t slot = core::slot_of(owner.actor());
    const std::unique_ptr<PoseAside> aside{static_cast<PoseAside*>(std::exchange(poses_, nullptr))};
    space.transforms.add(*this, slot, owner, aside ? aside->pose : spatial::LocalPose{});
    space.motion.placed(slot);
}

glm::mat4 TransformNode::world_matrix() const {
    return spatial::to_matrix(node_ == 0 ? spatial::Affine{}
                                         : static_cast<spatial::Transforms*>(poses_)->world(node_));
}

}  // namespace troupe::ext
