// `Physics` as `ext::StaticShapes`.

#include "shapes/faces.hpp"
#include "shapes/geometry.hpp"
#include "simulation/simulation.hpp"

#include <algorithm>

namespace troupe {

void Physics::catch_up() {
    simulation_->sync();
    simulation_->colliders().notice_resting_bodies();
}

std::uint64_t Physics::revision() const {
    return simulation_->colliders().static_revision();
}

void Physics::each_actor(const std::optional<std::vector<std::string>>& layers,
                         const std::function<void(Actor, std::uint64_t)>& visit) const {
    const physics::Layers wanted{{}, layers};
    for (const physics::Member& member : simulation_->colliders().members().all()) {
        if (const physics::Collider* collider = member.collider.get();
            collider != nullptr && collider->static_revision != 0 && member.actor &&
            wanted.has_in_mask(collider->layers)) {
            visit(member.actor, collider->static_revision);
        }
    }
}

void Physics::each_face(Actor actor, const FaceVisitor& visit) const {
    if (const physics::Collider* collider = simulation_->collider_of(actor)) {
        physics::each_face_of(*collider, visit);
    }
}

bool Physics::blocks(glm::vec3 from, glm::vec3 to, Actor ignored) const {
    using namespace physics;
    const float length = glm::distance(from, to);
    if (!std::isnormal(length) || !within(from, world_radius)) {
        return false;
    }
    const Path path{to_bullet(from), to_bullet((to - from) / length), length};
    return std::ranges::any_of(
        colliders_along(simulation_->dynamics(), path), [&](const Collider* collider) {
            return (collider->role == Role::fixed ||
                    (collider->role != Role::trigger && collider->body != nullptr)) &&
                   !is_within(ignored, collider->actor) && enter(path, *collider);
        });
}

}  // namespace troupe
