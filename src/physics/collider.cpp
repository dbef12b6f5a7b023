#include "collider.hpp"

#include "spatial/keep_world.hpp"

#include <troupe/core/world.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/ext/matrix_transform.hpp>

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

Collider::Collider(Actor owner) : actor{owner}, id{owner.id()} {
    rigid.setUserPointer(this);
}

glm::mat4 Collider::parent_matrix() const {
    const Actor parent = actor.parent();
    return parent ? place->world().subsystem<Spatial>().world_matrix(parent) : glm::mat4{1};
}

Collider::Standing Collider::look_at_actor() {
    position_ = place->position();
    rotation_ = place->rotation();
    scale_ = place->scale();
    parent_ = parent_matrix();
    glm::quat turn = rotation_;
    inherited_ = glm::mat3{1};
    if (glm::mat3{parent_} != glm::mat3{1}) {
        const glm::mat3 axes = glm::mat3{parent_} * glm::mat3_cast(rotation_);
        turn = detail::rotation_of(glm::mat4{axes});
        inherited_ = glm::mat3_cast(glm::conjugate(turn)) * axes;
    }
    return {btTransform{to_bullet(turn), to_bullet(glm::vec3{parent_ * glm::vec4{position_, 1}})},
            inherited_ * glm::mat3{glm::scale(glm::mat4{1}, scale_)}};
}

bool Collider::was_placed() const {
    return place->position() != position_ || place->rotation() != rotation_;
}

bool Collider::was_carried() const {
    return place->scale() != scale_ || parent_matrix() != parent_;
}

void Collider::move_actor() {
    const btTransform now = frame();
    glm::vec3 position = to_glm(now.getOrigin());
    glm::quat rotation = to_glm(now.getRotation());
    if (depth > 0) {
        parent_ = parent_matrix();
        const glm::dmat4 inward = glm::inverse(glm::dmat4{parent_});
        position = inward * glm::dvec4{position, 1};
        if (glm::mat3{parent_} != glm::mat3{1} && is_finite(position)) {
            rotation = detail::rotation_of(
                glm::mat4{glm::mat3{inward} * glm::mat3_cast(rotation) * inherited_});
        }
    }
    // Under a parent that is scaled to nothing, no pose would do.
    if (is_finite(position) && std::isnormal(glm::dot(rotation, rotation))) {
        place->set_pose(position, rotation);
    }
    position_ = place->position();
    rotation_ = place->rotation();
}

}  // namespace troupe::physics
