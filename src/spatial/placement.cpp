#include "spatial/spaces.hpp"

#include <troupe/spatial/detail/placement.hpp>

namespace troupe::detail {
namespace {

/// For a pose that is written in a constructor.
struct PoseAside : LocalPoses {
    PoseAside() : LocalPoses{} {
        LocalPoses::operator=({&pose.position, &pose.rotation, &pose.scale, &unread, &unread});
    }

    LocalPose pose;
    Mark unread = Mark::clean;
};

}  // namespace

Placement::~Placement() {
    if (node_ != 0) {
        static_cast<Transforms*>(poses_)->vacate(node_);
    } else {
        delete static_cast<PoseAside*>(poses_);
    }
}

void Placement::keep_aside() {
    poses_ = new PoseAside;
}

void Placement::attach(const Behaviour& owner) {
    Space& space = Spaces::of(owner);
    const std::uint32_t slot = slot_of(owner.actor());
    const std::unique_ptr<PoseAside> aside{static_cast<PoseAside*>(std::exchange(poses_, nullptr))};
    space.transforms.add(*this, slot, owner, aside ? aside->pose : LocalPose{});
    space.motion.placed(slot);
}

glm::mat4 Placement::world_matrix() const {
    return to_matrix(node_ == 0 ? Affine{} : static_cast<Transforms*>(poses_)->world(node_));
}

}  // namespace troupe::detail
