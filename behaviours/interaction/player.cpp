#include "player.hpp"

#include <troupe/ext/input_filter.hpp>

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>

#include <glm/gtc/quaternion.hpp>

namespace troupe::interaction {
namespace {

XrRig& rig_above(Actor actor) {
    if (auto* rig = rig_of(actor.parent()).get<XrRig>()) {
        return *rig;
    }
    throw Error{"it has no rig to move: put it on a controller that is a child of an XrRig"};
}

}  // namespace

Actor rig_of(Actor actor) {
    while (actor && !actor.has<XrRig>()) {
        actor = actor.parent();
    }
    return actor;
}

void check_rig(const Behaviour& mover, Findings& findings) {
    if (findings.placed()) {
        rig_above(mover.actor());
    }
}

bool is_own_shape(const RayHit& hit, Actor aimer) {
    if (!hit.solid) {
        return false;
    }
    const Actor rig = rig_of(aimer);
    return rig ? ext::is_within(hit.actor, rig) || ext::is_within(holder_of(hit.actor), rig)
               : ext::is_within(aimer, hit.actor);
}

Player::Player(const Behaviour& mover)
    : xr{mover.world().subsystem<Xr>()},
      controller{*mover.actor().get<XrController>()},
      rig{rig_above(mover.actor())},
      rig_pose{*rig.actor().get<Hierarchy>()} {}

glm::vec2 Player::stick() const {
    const auto* filter = ext::InputFilter::of(controller.world());
    if (!controller.enabled || (filter != nullptr && filter->has_stick(controller.hand))) {
        return glm::vec2{0};
    }
    return {xr.axis(controller.hand, ControllerAxis::thumbstick_x).value,
            xr.axis(controller.hand, ControllerAxis::thumbstick_y).value};
}

glm::mat4 Player::head() const {
    if (const XrMotion viewer = xr.viewer_motion(); viewer.position && viewer.rotation) {
        glm::mat4 pose = glm::mat4_cast(*viewer.rotation);
        pose[3] = {*viewer.position, 1};
        return rig_pose.world_matrix() * pose;
    }
    for (const Actor child : rig.actor().children()) {
        if (child.has<XrHead>()) {
            return child.get<Hierarchy>()->world_matrix();
        }
    }
    return rig_pose.world_matrix();
}

}  // namespace troupe::interaction
