#include "spaces.hpp"

#include <troupe/ext/transform_node.hpp>

namespace troupe::ext {
namespace {

/// Stores a pose that is written in a constructor, before the node is attached.
struct DetachedPose : spatial::LocalPoses {
    DetachedPose() : LocalPoses{} {
        LocalPoses::operator=({&pose.position, &pose.rotation, &scale, &unread, &unread});
    }

    spatial::LocalPose pose;
    Float4* scale = &pose.scale;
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

void TransformNode::write_scale(Float4 scale) {
    spatial::LocalPoses& poses = *edit().first;
    if (node_ == 0) {
        static_cast<DetachedPose&>(poses).pose.scale = scale;
    } else {
        static_cast<spatial::Transforms&>(poses).set_scale(node_, scale);
    }
}

void TransformNode::attach(const Behaviour& owner) {
    spatial::Space& space = spatial::Spaces::of(owner);
    const std::uint32_t slot = detail::Access::bits(owner).slot();
    static constexpr spatial::LocalPose identity;
    const std::unique_ptr<DetachedPose> detached{
        static_cast<DetachedPose*>(std::exchange(poses_, nullptr))};
    space.transforms.add(*this, slot, owner, detached ? detached->pose : identity);
    space.motion.placed(slot);
}

glm::mat4 TransformNode::world_matrix() const {
    return spatial::to_matrix(node_ == 0 ? spatial::Affine{}
                                         : static_cast<spatial::Transforms*>(poses_)->read(node_));
}

}  // namespace troupe::ext
