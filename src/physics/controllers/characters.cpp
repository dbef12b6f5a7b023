#include "controllers/characters.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/sharing.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

/// In metres per second squared. With a much harder push, a jammed body climbs the wall.
constexpr float hardest_push = 20;
/// Ground that moves farther than this in a step has been teleported, and carries no character.
constexpr float longest_ride = 1;
/// A held object that is this near may be inside the capsule by the time that it is released.
constexpr float arms_length = 1;
/// A smaller move is rounding error, and is not written to the hierarchy.
constexpr float unmoved = 1e-5F;

glm::vec3 limited(glm::vec3 velocity) {
    return is_finite(velocity) ? glm::clamp(velocity, -fastest_character, fastest_character)
                               : glm::vec3{0};
}

/// The part of a rotation that is about the world's Y.
glm::quat yaw_of(glm::quat turn) {
    return glm::angleAxis(2 * std::atan2(turn.y, turn.w), glm::vec3{0, 1, 0});
}

}  // namespace

void Characters::enrol(Actor actor, bool joins) {
    if (const auto found = capsules_.find(actor.id()); found != capsules_.end()) {
        simulation_.dynamics().leave(found->second.collider);
        capsules_.erase(found);
    }
    if (joins) {
        capsules_.try_emplace(actor.id(), actor);
    }
}

void Characters::after_sync() {
    for (auto& [id, capsule] : capsules_) {
        const auto* character = capsule.collider.actor.get<Character>();
        capsule.collider.is_puppet = character != nullptr && ext::runs_elsewhere(*character);
        if (character == nullptr || !(character->enabled || capsule.collider.is_puppet)) {
            simulation_.dynamics().leave(capsule.collider);
            continue;
        }
        if (capsule.settings != character->settings()) {
            make(capsule, character->settings());
        }
        capsule.collider.place = character->actor().get<Hierarchy>();
        capsule.collider.frozen = character->dormant();
        // A puppet makes its move within the step, so that triggers see its path.
        if (!capsule.collider.is_puppet) {
            put(capsule, character->feet_ ? *character->feet_ : character->wished_feet());
        } else if (!capsule.collider.in_world ||
                   !within(character->wished_feet() - capsule.collider.stance().position,
                           longest_ride)) {
            put(capsule, character->wished_feet());
        }
    }
}

void Characters::before_step(float dt) {
    for (auto& [id, capsule] : capsules_) {
        capsule.start = capsule.collider.pose();
        auto* character = capsule.collider.actor.get<Character>();
        if (character == nullptr || character->dormant()) {
            continue;
        }
        if (capsule.collider.in_world && capsule.collider.is_puppet) {
            find_passing(capsule.collider, *character);
            put(capsule, character->wished_feet());
        } else if (capsule.collider.in_world && within(character->wished_feet(), world_radius)) {
            move(capsule, *character, dt);
            continue;
        }
        character->leap();
        character->feet_.reset();
    }
}

void Characters::show_paths() {
    for (auto& [id, capsule] : capsules_) {
        if (capsule.collider.in_world) {
            simulation_.dynamics().move_from(capsule.collider, capsule.start);
        }
    }
}

void Characters::hide_paths() {
    for (auto& [id, capsule] : capsules_) {
        if (capsule.collider.in_world) {
            simulation_.dynamics().move_from(capsule.collider, capsule.collider.pose());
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
    collider.role = Role::kinematic;
    collider.layers = {settings.layer, settings.mask};
    capsule.settings = settings;
}

void Characters::put(Capsule& capsule, glm::vec3 feet) {
    Collider& collider = capsule.collider;
    if (!within(feet, world_radius)) {
        simulation_.dynamics().leave(collider);
    } else if (!collider.in_world || feet != collider.stance().position) {
        simulation_.dynamics().put(collider, {feet});
    }
}

std::vector<const Collider*> Characters::find_passing(const Collider& capsule,
                                                      Character& character) {
    const SweptShape standing{*capsule.solid, capsule.stance()};
    Path around = standing.path;
    around.half += btVector3{arms_length, arms_length, arms_length};
    const std::vector<Actor> before = std::exchange(character.passing_, {});
    std::vector<const Collider*> passing;
    for (const Collider* other : colliders_along(simulation_.dynamics(), around)) {
        if (other->body == nullptr) {
            continue;
        }
        // What another peer holds has no holder here, but is not simulated.
        const bool passes = ext::is_within(other->actor, capsule.actor) ||
                            (capsule.is_puppet && !other->is_simulated()) ||
                            ext::is_within(interaction::holder_of(other->actor), capsule.actor) ||
                            (std::ranges::find(before, other->actor) != before.end() &&
                             nearest(standing, Walker::skin, *other));
        if (passes) {
            character.passing_.push_back(other->actor);
            passing.push_back(other);
            simulation_.dynamics().ignore_pair(capsule, *other);
        }
    }
    if (character.passing_ != before) {
        simulation_.dynamics().disturb(capsule);
    }
    return passing;
}

/// If the ground is an ancestor of the character's actor, the hierarchy has already moved the
/// character.
void Characters::ride(Character& character, Walker& walker, float dt) const {
    const std::optional<glm::vec3> before = std::exchange(character.carry_, std::nullopt);
    const Collider* ground = simulation_.collider_of(character.ground_);
    if (ground == nullptr || ext::is_within(character.actor(), ground->actor)) {
        return;
    }
    const btVector3 move =
        (ground->frame() * to_bullet(character.on_ground_)) - to_bullet(character.foothold_);
    if (!(move.length() <= longest_ride)) {
        return;
    }
    walker.ride(move, *ground);
    const glm::vec3 carry = limited(to_glm(move) / dt);
    character.carry_ = carry;
    // On landing on ground that moves the same way, only the relative velocity remains as drift.
    if (const glm::vec3 slip = character.drift_ - glm::vec3{carry.x, 0, carry.z};
        !before && glm::length(slip) < glm::length(character.drift_)) {
        character.drift_ = slip;
    }
    const glm::quat turn = ground->stance().rotation;
    if (character.ground_turn_ && *character.ground_turn_ != turn) {
        Hierarchy& place = *character.actor().get<Hierarchy>();
        place.set_world_rotation(glm::normalize(
            yaw_of(turn * glm::conjugate(*character.ground_turn_)) * place.world_rotation()));
    }
}

void Characters::move(Capsule& capsule, Character& character, float dt) {
    const std::vector<const Collider*> passing = find_passing(capsule.collider, character);
    const glm::vec3 from = character.feet_.value_or(character.wished_feet());
    const btVector3 wish = to_bullet(character.wished_feet() - from);
    Walker walker{simulation_.dynamics(), capsule.collider, character.settings(), passing,
                  to_bullet(from)};
    ride(character, walker, dt);
    walker.depenetrate();

    const float gravity = simulation_.dynamics().gravity.y;
    float& rise = character.rise_;
    const auto keep_down = [&] {
        if (rise <= 0 && gravity < 0 && wish.y() <= Walker::skin / 2) {
            walker.land(2 * Walker::skin);
        }
    };
    keep_down();
    // A jump may fall as far as its take-off height, since there is ground at that height.
    const bool stranded = character.ground_.away();
    const bool is_below_takeoff = from.y <= character.takeoff_.value_or(from.y);
    const bool waits = !walker.ground() && rise <= 0 && gravity < 0 &&
                       (stranded || is_below_takeoff) &&
                       simulation_.missing_ground().stops_fall_of(capsule.collider, stranded);
    if (!waits) {
        walker.walk({wish.x(), 0, wish.z()});
        drift(character, walker, dt);
    }
    bool is_wedged = false;
    if (!walker.ground() && !waits) {
        // Using the mean of the old and new speeds gives a jump its analytic height.
        const bool free = walker.fly(wish.y() + ((rise + (gravity * dt / 2)) * dt));
        is_wedged = !free && rise <= 0 && gravity < 0 && wish.y() <= 0;
        rise = free ? rise + (gravity * dt) : 0;
        keep_down();
    }
    push(walker, wish / dt, dt);

    if (!waits || !stranded) {
        note_ground(character, walker);
    }
    character.grounded_ = walker.ground() || is_wedged;
    if (const glm::vec3 change = to_glm(walker.feet()) - character.wished_feet();
        is_finite(change) && !within(change, unmoved)) {
        Hierarchy& place = *capsule.collider.place;
        place.set_world_position(place.world_position() + change);
    }
    character.feet_ = character.wished_feet();
    put(capsule, *character.feet_);
}

/// The character loses the velocity that a wall blocks, and brakes while it is on the ground.
void Characters::drift(Character& character, Walker& walker, float dt) {
    glm::vec3& drift = character.drift_ = limited(character.drift_);
    if (drift == glm::vec3{0}) {
        return;
    }
    const btVector3 before = walker.feet();
    walker.walk(to_bullet(drift * dt));
    glm::vec3 gone = to_glm(walker.feet() - before);
    gone.y = 0;
    if (glm::length(gone) < (glm::length(drift) * dt) - (Walker::skin / 10)) {
        drift = gone / dt;
    }
    if (const float speed = glm::length(drift); walker.ground() && speed > 0) {
        drift *= std::max(1 - (character.settings().braking * dt / speed), 0.0F);
    }
}

/// A character that leaves the ground keeps the velocity that the ground gave it.
void Characters::note_ground(Character& character, const Walker& walker) {
    const std::optional<SurfaceHit>& ground = walker.ground();
    const Actor before =
        std::exchange(character.ground_, ground ? ground->collider->actor : Actor{});
    if (!ground) {
        const glm::vec3 velocity = limited(character.velocity());
        character.carry_.reset();
        character.set_velocity(velocity);
        return;
    }
    if (character.ground_ != before) {
        character.carry_.reset();
    }
    const btTransform frame = ground->collider->frame();
    character.rise_ = 0;
    character.takeoff_ = walker.feet().y();
    character.on_ground_ = to_glm(frame.invXform(ground->point));
    character.foothold_ = to_glm(frame * to_bullet(character.on_ground_));
    character.ground_turn_ = ground->collider->stance().rotation;
}

/// Accelerates each bumped body up to the speed at which the character walked into it.
void Characters::push(const Walker& walker, const btVector3& velocity, float dt) const {
    for (const SurfaceHit& bump : walker.bumps()) {
        // The character would ride the body that it pushed, and so push it for ever.
        if (walker.ground() && walker.ground()->collider == bump.collider) {
            continue;
        }
        Collider& body = *simulation_.collider_of(bump.collider->actor);
        const Vec away = to_glm(-bump.normal);
        const double lacking = std::min<double>(
            glm::dot(Vec{to_glm(velocity)} - body.velocity, away), hardest_push * dt);
        if (lacking > 0) {
            body.velocity += away * lacking;
            body.wake();
        }
    }
}

}  // namespace troupe::physics
