#include "shapes/collider.hpp"

#include <algorithm>

namespace troupe::physics {

Layers::Layers(const std::string& layer, const std::optional<std::vector<std::string>>& mask)
    : layer_{std::hash<std::string>{}(layer)} {
    if (mask) {
        mask_.emplace(mask->size());
        std::ranges::transform(*mask, mask_->begin(), std::hash<std::string>{});
    }
}

bool Layers::has_in_mask(const Layers& other) const {
    return !mask_ || std::ranges::find(*mask_, other.layer_) != mask_->end();
}

void Collider::set_stance(const Stance& stance) {
    stance_ = stance;
    pose_ = solid->pose_at(stance);
}

glm::dmat3 Collider::inverse_inertia() const {
    return is_simulated() ? pose_.axes * (glm::inverse(solid->inertia()) * inverse_mass()) *
                                glm::transpose(pose_.axes)
                          : glm::dmat3{0};
}

}  // namespace troupe::physics
