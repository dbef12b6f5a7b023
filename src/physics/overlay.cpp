#include "overlay.hpp"

#include "simulation.hpp"
#include "spatial/spaces.hpp"

#include <troupe/core/world.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::physics {
namespace {

btVector3 color_of(const Collider& collider) {
    switch (collider.role) {
    case Role::fixed:
        return {1, 1, 1};
    case Role::trigger:
        return {1, 1, 0};
    case Role::kinematic:
        return {0, 1, 1};
    case Role::dynamic:
        break;
    }
    return collider.rigid.isActive() ? btVector3{0, 1, 0} : btVector3{0, 0, 1};
}

}  // namespace

Overlay::Overlay(World& world, float blend)
    : world_{world}, visuals_{world.subsystem<Visuals>()}, blend_{blend} {}

void Overlay::follow(Actor actor) {
    detail::Space* space = detail::Spaces::of(world_.subsystem<Spatial>()).find(actor);
    const glm::mat4 now = to_matrix(space->motion.between(detail::slot_of(actor), 1));
    const glm::mat4 drawn = to_matrix(space->motion.between(detail::slot_of(actor), blend_));
    shift_ = drawn == now || !std::isnormal(glm::determinant(now)) ? glm::mat4{1}
                                                                   : drawn * glm::inverse(now);
}

void Overlay::drawLine(const btVector3& from, const btVector3& to, const btVector3& color) {
    visuals_.add_line(shift_ * glm::vec4{to_glm(from), 1}, shift_ * glm::vec4{to_glm(to), 1},
                      {color.x(), color.y(), color.z()});
}

void Simulation::draw(float blend) {
    Overlay overlay{physics_.world(), blend};
    dynamics_.setDebugDrawer(&overlay);
    for (const Member& member : roster_.all()) {
        for (const Collider* collider : {member.collider.get(), member.trigger.get()}) {
            if (collider != nullptr && collider->in_world && collider->actor) {
                overlay.follow(collider->actor);
                dynamics_.debugDrawObject(collider->rigid.getWorldTransform(),
                                          collider->rigid.getCollisionShape(), color_of(*collider));
            }
        }
    }
    dynamics_.setDebugDrawer(nullptr);
    for (const auto& [type, extension] : extensions_) {
        extension->draw(overlay);
    }
}

}  // namespace troupe::physics
