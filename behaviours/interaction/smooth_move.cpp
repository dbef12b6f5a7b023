#include "player.hpp"

#include <troupe/behaviours/smooth_move.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace troupe {

void SmoothMove::describe(BehaviourType<SmoothMove>& type) {
    type.name("SmoothMove")
        .doc(
            "Moves the rig smoothly with the controller's stick. Forward is the way the head "
            "faces.")
        .needs<XrController>()
        .phase(Phase::input)
        .property("speed", &SmoothMove::speed, {.doc = "In metres per second", .min = 0})
        .property(
            "dead_zone", &SmoothMove::dead_zone,
            {.doc = "The fraction of the stick's travel that is ignored", .min = 0, .max = 0.9})
        .property("vignette", &SmoothMove::vignette,
                  {.doc = "How far the view narrows at full speed", .min = 0, .max = 1})
        .checks<&SmoothMove::check>();
}

void SmoothMove::check(Findings& findings) const {
    interaction::check_rig(*this, findings);
}

void SmoothMove::start() {
    static_cast<void>(interaction::Player{*this});
}

void SmoothMove::update(float dt) {
    const interaction::Player player{*this};
    const glm::vec2 stick = player.stick();
    const float push = glm::length(stick);
    if (push <= dead_zone) {
        return;
    }
    const glm::vec3 up = player.rig_pose.world_rotation() * glm::vec3{0, 1, 0};
    const glm::mat3 head{ext::rigid(player.head())};
    // When the user looks straight up or down, only the ear-to-ear axis gives the heading.
    const glm::vec3 by_eyes = glm::cross(up, head[2]);
    const glm::vec3 by_ears = head[0] - up * glm::dot(head[0], up);
    const glm::vec3 right = glm::normalize(glm::length(by_eyes) > 0.3F ? by_eyes : by_ears);
    const glm::vec3 way = (right * stick.x + glm::cross(up, right) * stick.y) / push;
    const float share = std::min((push - dead_zone) / (1 - dead_zone), 1.0F);
    player.rig_pose.set_world_position(player.rig_pose.world_position() + way * share * speed * dt);
    player.rig.narrow(vignette * share);
}

}  // namespace troupe
