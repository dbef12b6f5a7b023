#include <troupe/behaviours/health.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/projectile.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/rays.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/geometric.hpp>

#include <algorithm>

namespace troupe {
namespace {

/// Each step casts this much farther, so that rounding cannot start the next step inside a shape.
constexpr float overlap = 0.001F;

Actor nearest_with_health(Actor actor) {
    while (actor && !actor.has<Health>()) {
        actor = actor.parent();
    }
    return actor;
}

}  // namespace

void Hit::describe(MessageType<Hit>& type) {
    type.name("Hit").doc("The projectile has hit something.").field("other", &Hit::other);
}

void Projectile::describe(BehaviourType<Projectile>& type) {
    type.name("Projectile")
        .doc(
            "Flies along its -Z, damages the first actor with Health in its way, and is destroyed.")
        .needs<Hierarchy>()
        .needs<Proximity>()
        .needs<Rays>()
        .property("speed", &Projectile::speed, {.doc = "Metres per second", .min = 0})
        .property(
            "damage", &Projectile::damage,
            {.doc = "The damage dealt; a Weapon replaces this with its own `damage`", .min = 0})
        .property(
            "radius", &Projectile::radius,
            {.doc = "How close to an actor's position it must pass to hit, in metres", .min = 0})
        .property("tag", &Projectile::tag, {.doc = "If set, only actors with this tag are damaged"})
        .state("shooter", &Projectile::shooter,
               {.doc = "The actor that fired; the shot passes through it and its ancestors"})
        .sends<Damage, Hit>();
}

void Projectile::update(float dt) {
    auto& hierarchy = *actor().get<Hierarchy>();
    const glm::vec3 from = hierarchy.world_position();
    const glm::vec3 direction = hierarchy.world_rotation() * glm::vec3{0, 0, -1};
    const float length = speed * dt;
    const std::optional<RayHit> shape = first_shape(from, direction, length + overlap);
    if (const Actor other = first_in_the_way(from, direction, shape ? shape->distance : length)) {
        strike(other, true);
    } else if (shape) {
        const Actor victim = nearest_with_health(shape->actor);
        const bool damages = victim && (tag.empty() || victim.has_tag(tag));
        strike(damages ? victim : shape->actor, damages);
    } else {
        hierarchy.set_world_position(from + direction * length);
    }
}

void Projectile::strike(Actor other, bool damages) {
    if (damages) {
        other.send(Damage{.amount = damage});
    }
    actor().send(Hit{.other = other});
    actor().destroy();
}

std::optional<RayHit> Projectile::first_shape(glm::vec3 from, glm::vec3 way, float length) const {
    if (!(length > 0)) {
        return std::nullopt;
    }
    return world().subsystem<Rays>().cast({from, way, length}, [this](const RayHit& hit) {
        return hit.solid && !ext::is_within(hit.actor, actor()) &&
               !ext::is_within(hit.actor, shooter) && !ext::is_within(shooter, hit.actor) &&
               !ext::is_within(shooter, nearest_with_health(hit.actor));
    });
}

// `radius` must not reach through a wall.
bool Projectile::is_sheltered(Actor other, glm::vec3 from) const {
    const glm::vec3 way = glm::vec3{world().subsystem<Spatial>().world_matrix(other)[3]} - from;
    const std::optional<RayHit> shape = first_shape(from, way, glm::length(way) - overlap);
    return shape && !ext::is_within(shape->actor, other);
}

// The whole of this step's flight is searched, so that a fast shot cannot jump over its target.
Actor Projectile::first_in_the_way(glm::vec3 from, glm::vec3 direction, float length) const {
    const glm::vec3 middle = from + direction * (length / 2);
    const auto& spatial = world().subsystem<Spatial>();
    Actor first;
    float earliest = length;
    for (const Actor other :
         world().subsystem<Proximity>().within(middle, radius + (length / 2), tag)) {
        if (can_strike(other)) {
            const glm::vec3 offset = glm::vec3{spatial.world_matrix(other)[3]} - from;
            const float along = std::clamp(glm::dot(offset, direction), 0.0F, length);
            if (glm::distance(offset, direction * along) <= radius &&
                (!first || along < earliest) &&
                !is_sheltered(other, from + direction * (along - overlap))) {
                first = other;
                earliest = along;
            }
        }
    }
    return first;
}

bool Projectile::can_strike(Actor other) const {
    return !ext::is_within(shooter, other) && other != actor() && other.has<Health>() &&
           other.has<Hierarchy>();
}

}  // namespace troupe
