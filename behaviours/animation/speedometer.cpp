#include <troupe/behaviours/speedometer.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/ext/ground_walker.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/ext/roles.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <utility>

namespace troupe {

void Speedometer::describe(BehaviourType<Speedometer>& type) {
    type.name("Speedometer")
        .doc("Measures how fast its actor moves, in metres per second.")
        .needs<Hierarchy>()
        .phase(Phase::late)
        .state("speed", &Speedometer::speed_, {.doc = "The horizontal speed", .published = true})
        .state("forward", &Speedometer::forward_,
               {.doc = "The speed along the actor's -Z", .published = true})
        .state("right", &Speedometer::right_,
               {.doc = "The speed along the actor's +X", .published = true})
        .state("up", &Speedometer::up_,
               {.doc = "The speed along the world's +Y", .published = true})
        .state("last", &Speedometer::last_, {.doc = "The last position in the world"});
    ext::set_authority(type, meta::Authority::everywhere);
}

void Speedometer::start() {
    if (!restored()) {
        last_ = actor().get<Hierarchy>()->world_position();
    }
}

void Speedometer::update(float dt) {
    // A faster move is a teleport, since no character moves faster than this.
    constexpr float fastest = 100;
    const auto& place = *actor().get<Hierarchy>();
    const glm::vec3 position = place.world_position();
    glm::vec3 velocity = (position - std::exchange(last_, position)) / dt;
    if (const auto* walker = ext::find<ext::GroundWalker>(actor())) {
        velocity -= walker->ground_velocity();
    }
    if (glm::length(velocity) <= fastest) {
        const glm::vec3 own = glm::conjugate(place.world_rotation()) * velocity;
        speed_ = std::hypot(velocity.x, velocity.z);
        forward_ = 0 - own.z;
        right_ = own.x;
        up_ = velocity.y;
    }
}

}  // namespace troupe
