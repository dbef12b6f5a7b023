#include "simulation/missing_ground.hpp"

#include <troupe/ext/actors.hpp>

#include "shapes/geometry.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// Ground that is farther below than this, in metres, counts as none.
constexpr float deepest_ground = 1000;
/// A body is in free fall if less than this fraction of its weight is supported.
constexpr float borne_share = 0.1F;

}  // namespace

void MissingGround::before_step(std::span<Collider* const> movers, const Contacts& contacts) {
    extents_ = regions_.extents();
    before_.clear();
    held_.clear();
    if (std::ranges::all_of(extents_,
                            [](const Extent& of) { return of.state == Extent::State::in; })) {
        return;
    }
    stranded_ = contacts.stranded();
    for (Collider* collider : movers) {
        if (collider->is_simulated()) {
            before_.push_back({collider, collider->stance(), collider->velocity, collider->spin});
        }
    }
}

void MissingGround::hold_back_falls(float dt) {
    const Vec pull = dynamics_.gravity * dt;
    for (const auto& [collider, stance, velocity, spin] : before_) {
        const Vec unhindered =
            (velocity * std::pow(1.0 - collider->body_settings.damping, dt)) + pull;
        if (glm::dot(collider->velocity, pull) > 0 &&
            glm::dot(unhindered - collider->velocity, pull) < borne_share * squared(pull) &&
            stops_fall_of(*collider, stranded_.contains(collider->actor))) {
            held_.insert(collider->actor);
            collider->velocity = velocity;
            collider->spin = spin;
            dynamics_.put(*collider, stance);
            // The body would otherwise fall asleep in the air.
            collider->wake();
        }
    }
}

bool MissingGround::stops_fall_of(const Collider& collider, bool stranded) const {
    // If a region's target hung in the air, it could never move to load the region again.
    const auto leads = [&collider](const Extent& of) {
        return ext::is_within(of.target, collider.actor) ||
               ext::is_within(collider.actor, of.target);
    };
    if (stranded && std::ranges::none_of(extents_, leads)) {
        return true;
    }
    const glm::vec3 place = collider.pose().position;
    std::optional<Actor> ground;
    for (const Extent& missing : extents_) {
        const float distance = glm::distance(place, missing.centre);
        if (missing.state == Extent::State::in ||
            distance >
                missing.radius + (missing.state == Extent::State::coming ? missing.margin : 0)) {
            continue;
        }
        if (!ground) {
            ground = ground_under(collider);
        }
        // Where the spheres of a grid's regions overlap, the ground belongs to the nearest region.
        const auto is_nearer_owner = [&](const Extent& other) {
            return other.state == Extent::State::in &&
                   glm::distance(place, other.centre) < distance &&
                   ext::is_within(*ground, other.region);
        };
        if (!*ground || (missing.state == Extent::State::coming &&
                         std::ranges::none_of(extents_, is_nearer_owner))) {
            return true;
        }
    }
    return false;
}

Actor MissingGround::ground_under(const Collider& collider) const {
    if (squared(dynamics_.gravity) < 1e-12) {
        return {};
    }
    const Path down{.from = to_bullet(collider.pose().position),
                    .direction = to_bullet(dynamics_.gravity).normalized(),
                    .length = deepest_ground};
    SurfaceHit first{.distance = deepest_ground};
    for (const Collider* other : colliders_along(dynamics_, down)) {
        if (other == &collider || other->role == Role::dynamic || other->role == Role::trigger ||
            !other->layers.meets(collider.layers) || ext::is_dormant(other->actor)) {
            continue;
        }
        if (const std::optional<SurfaceHit> met = enter(down, *other);
            met && met->distance < first.distance) {
            first = *met;
        }
    }
    return first.collider != nullptr ? first.collider->actor : Actor{};
}

}  // namespace troupe::physics
