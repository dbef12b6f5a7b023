#include "characters.hpp"

#include <troupe/behaviours/grabbable.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// In metres per second.
constexpr float fastest_fall = 100;
/// In metres per second squared. With much more, a body that is jammed climbs the wall.
constexpr float hardest_push = 20;
/// Ground that goes farther than this in a step has been teleported, and takes no one along.
constexpr float longest_ride = 1;
/// A held thing that is this near may be inside by the time that it is let go.
constexpr float arms_length = 1;
/// Less than this is rounding, and is not written to the hierarchy.
constexpr float unmoved = 1e-5F;

}  // namespace

void Characters::enrol(Actor actor, bool joins) {
    if (joins) {
        const auto later = std::ranges::find_if(
            capsules_, [&](const Capsule& capsule) { return capsule.collider.id > actor.id(); });
        capsules_.emplace(later, simulation_.dynamics(), actor);
        return;
    }
    const auto found = std::ranges::find_if(
        capsules_, [&](const Capsule& capsule) { return capsule.collider.actor == actor; });
    if (found != capsules_.end()) {
        capsules_.erase(found);
    }
}

void Characters::after_sync() {
    for (Capsule& capsule : capsules_) {
        const auto* character = capsule.collider.actor.get<Character>();
        if (character == nullptr || !character->enabled) {
            capsule.dynamics.leave(capsule.collider);
            continue;
        }
        if (capsule.settings != character->settings()) {
            make(capsule, character->settings());
        }
        capsule.collider.place = character->actor().get<Hierarchy>();
        put(capsule, character->feet_ ? *character->feet_ : character->wished_feet());
    }
}

void Characters::before_step(float dt) {
    for (Capsule& capsule : capsules_) {
        auto* character = capsule.collider.actor.get<Character>();
        if (character == nullptr || character->dormant()) {
            continue;
        }
        if (capsule.collider.in_world && within(character->wished_feet(), world_radius)) {
            find_passing(capsule, *character);
            move(capsule, *character, dt);
        } else {
            character->leap();
            character->feet_.reset();
        }
    }
}

void Characters::after_step(float /*dt*/) {
    for (Capsule& capsule : capsules_) {
        for (const Collider* body : std::exchange(capsule.passing, {})) {
            capsule.collider.rigid.setIgnoreCollisionCheck(&body->rigid, false);
        }
    }
}

void Characters::make(Capsule& capsule, const CharacterSettings& settings) {
    Collider& collider = capsule.collider;
    simulation_.dynamics().leave(collider);
    const float width = 2 * settings.radius;
    const float height = std::max(settings.height, width);
    const ShapeSettings shape{.kind = ShapeKind::capsule,
                              .size = glm::vec3{width, height, width},
                              .offset = {0, (height / 2) + Walker::skin, 0}};
    const Piece piece{&shape};
    collider.solid = std::make_unique<Solid>(std::span{&piece, 1}, false);
    collider.to_frame = collider.solid->placement().inverse();
    collider.role = Role::kinematic;
    collider.layers = {settings.layer, settings.mask};
    collider.rigid.setCollisionShape(collider.solid->shape());
    collider.rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    collider.rigid.forceActivationState(ISLAND_SLEEPING);
    ++collider.generation;
    capsule.settings = settings;
}

/// Bullet sees it at rest, since a kinematic body that moves shoves any mass aside.
void Characters::put(Capsule& capsule, glm::vec3 feet) {
    Collider& collider = capsule.collider;
    Dynamics& dynamics = simulation_.dynamics();
    if (!within(feet, world_radius)) {
        dynamics.leave(collider);
        return;
    }
    btTransform pose = collider.solid->placement();
    pose.getOrigin() += to_bullet(feet);
    if (collider.in_world && pose == collider.rigid.getWorldTransform()) {
        return;
    }
    dynamics.wake_around(collider);
    collider.rigid.setWorldTransform(pose);
    collider.rigid.setInterpolationWorldTransform(pose);
    dynamics.enter(collider);
    dynamics.updateSingleAabb(&collider.rigid);
    dynamics.wake_around(collider);
}

void Characters::find_passing(Capsule& capsule, Character& character) {
    const Collider& own = capsule.collider;
    const Mover standing{*static_cast<const btConvexShape*>(own.solid->shape()),
                         own.rigid.getWorldTransform()};
    Path around = standing.path;
    around.half += btVector3{arms_length, arms_length, arms_length};
    const std::vector<Actor> before = std::exchange(character.passing_, {});
    for (const Collider* other : colliders_along(simulation_.dynamics(), around)) {
        if (other->body == nullptr) {
            continue;
        }
        const bool passes = is_within(other->actor, own.actor) ||
                            is_within(detail::holder_of(other->actor), own.actor) ||
                            (std::ranges::find(before, other->actor) != before.end() &&
                             nearest(standing, Walker::skin, *other));
        if (passes) {
            character.passing_.push_back(other->actor);
            capsule.passing.push_back(other);
            capsule.collider.rigid.setIgnoreCollisionCheck(&other->rigid, true);
        }
    }
}

/// Ground that is its actor's ancestor has moved it already.
void Characters::ride(const Character& character, Walker& walker) const {
    const Collider* ground = simulation_.collider_of(character.ground_);
    if (ground == nullptr || walker.can_push(*ground) ||
        is_within(character.actor(), ground->actor)) {
        return;
    }
    const btVector3 move =
        (ground->frame() * to_bullet(character.on_ground_)) - to_bullet(character.foothold_);
    if (move.length() <= longest_ride) {
        walker.ride(move, *ground);
    }
}

void Characters::move(Capsule& capsule, Character& character, float dt) {
    const glm::vec3 wished = character.wished_feet();
    const glm::vec3 from = character.feet_.value_or(wished);
    const btVector3 wish = to_bullet(wished - from);
    Walker walker{simulation_.dynamics(), capsule.collider, character.settings(), capsule.passing,
                  to_bullet(from)};
    ride(character, walker);
    walker.get_clear();

    const float gravity = simulation_.dynamics().getGravity().y();
    float rise = std::clamp(character.rise_, -fastest_fall, fastest_fall);
    const bool keeps_down = rise <= 0 && gravity < 0 && wish.y() <= Walker::skin / 2;
    if (keeps_down) {
        walker.land(2 * Walker::skin);
    }
    // A jump may come down as far as where it began, since there is ground at that height.
    const bool stranded = character.ground_.away();
    const bool is_below_takeoff = from.y <= character.takeoff_.value_or(from.y);
    const bool waits = !walker.ground() && rise <= 0 && gravity < 0 &&
                       (stranded || is_below_takeoff) &&
                       simulation_.missing_ground().stops_fall_of(capsule.collider, stranded);
    if (!waits) {
        walker.walk({wish.x(), 0, wish.z()});
    }
    if (!walker.ground() && !waits) {
        // The mean of the two speeds makes a jump as high as the textbook's.
        const bool free = walker.fly(wish.y() + ((rise + (gravity * dt / 2)) * dt));
        rise = free ? rise + (gravity * dt) : 0;
        if (rise <= 0 && gravity < 0 && wish.y() <= Walker::skin / 2) {
            walker.land(2 * Walker::skin);
        }
    }
    push(walker, wish / dt, dt);

    const std::optional<Meeting>& ground = walker.ground();
    character.rise_ = ground ? 0 : rise;
    character.grounded_ = ground.has_value();
    if (!waits || !stranded) {
        character.ground_ = ground ? ground->collider->actor : Actor{};
    }
    if (ground) {
        character.takeoff_ = walker.feet().y();
        character.on_ground_ = to_glm(ground->collider->frame().invXform(ground->point));
        character.foothold_ = to_glm(ground->collider->frame() * to_bullet(character.on_ground_));
    }
    if (const glm::vec3 change = to_glm(walker.feet()) - wished;
        is_finite(change) && !within(change, unmoved)) {
        Hierarchy& place = *capsule.collider.place;
        place.set_world_position(place.world_position() + change);
    }
    character.feet_ = character.wished_feet();
    put(capsule, *character.feet_);
}

/// Each is brought up to the speed at which it was walked into.
void Characters::push(const Walker& walker, const btVector3& velocity, float dt) const {
    for (const Meeting& bump : walker.bumps()) {
        btRigidBody& rigid = simulation_.collider_of(bump.collider->actor)->rigid;
        const btVector3 away = -bump.normal;
        const float lacking =
            std::min((velocity - rigid.getLinearVelocity()).dot(away), hardest_push * dt);
        if (lacking > 0) {
            rigid.setLinearVelocity(rigid.getLinearVelocity() + away * lacking);
            rigid.activate();
        }
    }
}

}  // namespace troupe::physics
