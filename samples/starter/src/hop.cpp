#include "hop.hpp"

#include <algorithm>

void Hop::describe(troupe::BehaviourType<Hop>& type) {
    type.name("Hop")
        .doc("Leaps when it is kicked, and says when it has landed.")
        .needs<troupe::Hierarchy>()
        .property("speed", &Hop::speed, {.doc = "At take-off, in metres per second", .min = 0})
        .state("height", &Hop::height_)
        .state("velocity", &Hop::velocity_)
        .handles<&Hop::kick>()
        .sends<Landed>();
}

void Hop::kick(const Kick& /*kick*/) {
    if (height_ == 0) {
        velocity_ = speed;
    }
}

void Hop::update(float dt) {
    if (height_ == 0 && velocity_ == 0) {
        return;
    }
    velocity_ -= 9.81F * dt;
    const float rise = std::max(velocity_ * dt, -height_);
    height_ += rise;
    auto& hierarchy = *actor().get<troupe::Hierarchy>();
    hierarchy.set_position(hierarchy.position() + glm::vec3{0, rise, 0});
    if (height_ == 0) {
        velocity_ = 0;
        actor().send(Landed{});
    }
}
