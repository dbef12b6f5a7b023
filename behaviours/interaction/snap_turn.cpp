#include "player.hpp"

#include <troupe/behaviours/snap_turn.hpp>
#include <troupe/behaviours/teleport.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>

namespace troupe {

void SnapTurn::describe(BehaviourType<SnapTurn>& type) {
    type.name("SnapTurn")
        .doc("Turns the rig about the head at each sideways flick of its controller's stick.")
        .needs<XrController>()
        .phase(Phase::input)
        .after<Teleport>()
        .property("degrees", &SnapTurn::degrees,
                  {.doc = "The angle turned for each flick", .min = 0, .max = 180})
        .state("ready", &SnapTurn::ready_)
        .checks<&SnapTurn::check>();
}

void SnapTurn::check(Findings& findings) const {
    interaction::check_rig(*this, findings);
}

void SnapTurn::start() {
    static_cast<void>(interaction::Player{*this});
}

void SnapTurn::update(float /*dt*/) {
    const interaction::Player player{*this};
    const glm::vec2 stick = player.stick();
    const auto* teleport = actor().get<Teleport>();
    const bool aiming = teleport != nullptr && teleport->enabled && teleport->aiming();
    ready_ = !aiming && (ready_ || glm::length(stick) <= interaction::stick_at_rest);
    if (!ready_ || std::abs(stick.x) <= std::max(interaction::stick_pushed, std::abs(stick.y))) {
        return;
    }
    ready_ = false;
    Hierarchy& rig = player.rig_pose;
    const glm::quat turn = glm::angleAxis(glm::radians(stick.x > 0 ? -degrees : degrees),
                                          rig.world_rotation() * glm::vec3{0, 1, 0});
    const glm::vec3 head = player.head()[3];
    rig.set_world_position(head + turn * (rig.world_position() - head));
    rig.set_world_rotation(turn * rig.world_rotation());
    player.rig.cut();
}

}  // namespace troupe
