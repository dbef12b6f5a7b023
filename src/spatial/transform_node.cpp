#include "spaces.hpp"

#include <troupe/ext/transform_node.hpp>

namespace troupe::ext {
namespace {

/// Stores a pose that is written in a constructor, before the node is attached.
struct DetachedPose : spatial::LocalPoses {
    DetachedPose() : LocalPoses{} {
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
        delete static_cast<DetachedPose*>(poses_);
    }
}

void TransformNode::make_detached_pose() {
    poses_ = new DetachedPose;
}

void TransformNode::attach(const Behaviour& owner) {
    spatial::Space& space = spatial::Spaces::of(owner);
    const std::uint32_t slot = core::slot_of(owner.actor());
    const std::unique_ptr<DetachedPose> detached{
        static_cast<DetachedPose*>(std::exchange(poses_, nullptr))};
    space.transforms.add(*this, slot, owner, detached ? detached->pose : spatial::LocalPose{});
    space.motion.placed(slot);
}

glm::mat4 TransformNode::world_matrix() const {
    return spatial::to_matrix(node_ == 0 ? spatial::Affine{}
                                         : static_cast<spatial::Transforms*>(poses_)->world(node_));
}

}  // namespace troupe::ext
