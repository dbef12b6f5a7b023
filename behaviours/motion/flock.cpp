#include "facing.hpp"

#include <troupe/behaviours/flock.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace troupe {
namespace {

glm::vec3 direction_of(glm::vec3 way) {
    const float length = glm::length(way);
    return length > 0 ? way / length : glm::vec3{0};
}

}  // namespace

void Flock::describe(BehaviourType<Flock>& type) {
    type.name("Flock")
        .doc("Flocks with its nearest neighbours, which may be in any lane, and stays near `home`.")
        .needs<Hierarchy>()
        .needs<Proximity>()
        .parallel()
        .property("velocity", &Flock::velocity,
                  {.doc = "In metres per second; if zero, the actor sets off in a random direction",
                   .published = true,
                   .replicated = false})
        .property("speed", &Flock::speed, {.doc = "Metres per second", .min = 0})
        .property("radius", &Flock::radius,
                  {.doc = "How far away a neighbour can be, in metres", .min = 0.001})
        .property("neighbours", &Flock::neighbours,
                  {.doc = "How many of the nearest neighbours affect the steering"})
        .property("tag", &Flock::tag,
                  {.doc = "If set, only actors with this tag count as neighbours"})
        .property("separation", &Flock::separation,
                  {.doc = "How strongly it steers away from its neighbours", .min = 0})
        .property("alignment", &Flock::alignment,
                  {.doc = "How strongly it steers to match its neighbours' heading", .min = 0})
        .property("cohesion", &Flock::cohesion,
                  {.doc = "How strongly it steers toward its neighbours' centre", .min = 0})
        .property("homing", &Flock::homing,
                  {.doc = "How strongly it steers toward `home` when beyond `range`", .min = 0})
        .property("home", &Flock::home, {.doc = "The point to stay near, in world space"})
        .property("range", &Flock::range,
                  {.doc = "How far from `home` it roams along each axis, in metres"})
        .uniform("range")
        .property("steer_every", &Flock::steer_every,
                  {.doc = "Steps between steering updates; a higher number is cheaper", .min = 1})
        .state("beat", &Flock::beat_, {.doc = "A count of updates, which decides when to steer"});
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius"});
}

void Flock::update(float dt) {
    auto& hierarchy = *actor().get<Hierarchy>();
    const glm::vec3 here = hierarchy.world_position();
    if (velocity == glm::vec3{0}) {
        Random& random = world().random();
        velocity =
            speed * direction_of({random.uniform(-1), random.uniform(-1), random.uniform(-1)});
    }
    // The id spreads a flock's steering evenly over the steps.
    beat_ = beat_ == 0 ? world().steps() + actor().id() : beat_ + 1;
    if (const std::uint32_t period = std::max(steer_every, 1U); beat_ % period == 0) {
        const glm::vec3 pull = pull_of_neighbours(here) + pull_of_home(here);
        velocity = speed * direction_of(velocity + pull * (dt * static_cast<float>(period)));
        hierarchy.set_world_rotation(facing(velocity));
    }
    hierarchy.set_world_position(here + velocity * dt);
}

// `get` would throw for a neighbour in another lane. `peek` and `world_matrix` work for all.
glm::vec3 Flock::pull_of_neighbours(glm::vec3 here) const {
    const auto& spatial = world().subsystem<Spatial>();
    glm::vec3 away{0};
    glm::vec3 heading{0};
    glm::vec3 middle{0};
    std::uint32_t count = 0;
    // Ask for one more, since the search finds this actor too.
    for (const Actor other :
         world().subsystem<Proximity>().within(here, radius, tag, neighbours + 1ULL)) {
        if (const auto theirs = other.peek(&Flock::velocity); theirs && other != actor()) {
            const glm::vec3 offset = (glm::vec3{spatial.world_matrix(other)[3]} - here) / radius;
            away -= direction_of(offset) * std::max(1 - glm::length(offset), 0.0F);
            heading += *theirs;
            middle += offset;
            ++count;
        }
    }
    return separation * away + alignment * direction_of(heading) +
           cohesion * middle / static_cast<float>(std::max(count, 1U));
}

glm::vec3 Flock::pull_of_home(glm::vec3 here) const {
    const glm::vec3 radii = glm::max(range, 0.001F);
    const glm::vec3 strayed = (here - home) / radii;
    return glm::length(strayed) > 1 ? -homing * direction_of(strayed / radii) : glm::vec3{0};
}

}  // namespace troupe
