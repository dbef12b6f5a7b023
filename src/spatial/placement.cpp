#include "spatial/spaces.hpp"

#include <troupe/spatial/detail/placement.hpp>

namespace troupe::detail {

Placement::~Placement() {
    if (poses_ != nullptr) {
        static_cast<Transforms*>(poses_)->vacate(node_);
    }
}

void Placement::attach(const Behaviour& owner) {
    Space& space = Spaces::of(owner);
    const std::uint32_t slot = slot_of(owner.actor());
    space.transforms.add(*this, slot, owner);
    space.motion.placed(slot);
}

glm::mat4 Placement::world_matrix() const {
    return to_matrix(poses_ == nullptr ? Affine{} : static_cast<Transforms*>(poses_)->world(node_));
}

}  // namespace troupe::detail
