#include "carrying.hpp"

#include "player.hpp"

#include <troupe/core/world.hpp>
#include <troupe/ext/interfaces.hpp>
#include <troupe/spatial/spatial.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace troupe::interaction {
namespace {

/// A chain of objects that carry one another settles by at least one link in each pass.
constexpr int max_passes = 16;
constexpr float unmoved = 1e-6F;
/// A rig that moves by more metres or degrees than this at once has been teleported or snapped
/// round.
constexpr float longest_stride = 0.5F;
constexpr float widest_turn = 10;
/// Hands that are closer together than this, in metres, give no direction.
constexpr float narrowest_span = 0.03F;

glm::mat4 matrix_of(glm::vec3 position, glm::quat rotation) {
    return glm::translate(glm::mat4{1}, position) * glm::mat4_cast(rotation);
}

/// The actor's position and rotation in the space of `frame`, or of the world if that is null.
std::pair<glm::vec3, glm::quat> pose_in(const Spatial& spatial, Actor frame, Actor actor) {
    return {glm::inverse(spatial.world_matrix(frame)) * spatial.world_matrix(actor)[3],
            glm::conjugate(spatial.world_rotation(frame)) * spatial.world_rotation(actor)};
}

}  // namespace

std::vector<Mechanism*> mechanisms_of(Actor actor) {
    std::vector<Mechanism*> found;
    if (auto* turnable = actor.get<Turnable>()) {
        found.push_back(turnable);
    }
    if (auto* slidable = actor.get<Slidable>()) {
        found.push_back(slidable);
    }
    return found;
}

Carrying::Carrying(World& world) : bodies_{ext::find<ext::HeldBodies>(world, ext::Start::no)} {}

ext::HeldBodies* Carrying::physics_of(Actor object) const {
    return bodies_ != nullptr && bodies_->is_dynamic(object) ? bodies_ : nullptr;
}

bool Carrying::is_free(Actor object) const {
    const ext::HeldBodies* bodies = physics_of(object);
    return !ext::is_mechanism(object) && (bodies == nullptr || !bodies->is_anchored(object));
}

bool Carrying::keeps_up(const Grabbable& object) const {
    const ext::HeldBodies* bodies = object.grabber_ ? physics_of(object.actor()) : nullptr;
    return !ext::is_mechanism(object.actor()) &&
           (bodies == nullptr || bodies->keeps_up(object.actor()));
}

std::optional<ext::Hold> Carrying::hold_of(const Grabbable& object) {
    std::optional<ext::Hold> hold;
    glm::vec3 first_hand{0};
    bool leads = false;
    for (const Grip& grip : object.grips()) {
        const auto* grabber = grip.grabber.get<Grabber>();
        if (grabber == nullptr) {
            return std::nullopt;
        }
        const glm::quat facing = pose_of(*grabber).world_rotation();
        const glm::vec3 hand = pose_of(*grabber).world_position() + (facing * grabber->approach_);
        if (!hold) {
            first_hand = hand;
            leads = grabber->at_point_;
            hold = {hand + (facing * grip.offset), facing * grip.turn, grip.point(),
                    grabber->strength, rig_of(grip.grabber) ? rig_of(grip.grabber) : grip.grabber};
            continue;
        }
        // The line between the hands aims the object, and both wrists roll it about that line.
        glm::quat rotation = glm::slerp(hold->rotation, facing * grip.turn, 0.5F);
        const glm::vec3 span = rotation * (grip.point() - hold->point);
        if (std::min(glm::length(span), glm::distance(hand, first_hand)) > narrowest_span) {
            rotation =
                glm::quat{glm::normalize(span), glm::normalize(hand - first_hand)} * rotation;
        }
        // A hand at a grab point stays there, as on a rifle's grip. Other hands share the slack.
        const float share = leads ? 0 : 0.5F;
        hold->point = glm::mix(hold->point, grip.point(), share);
        hold->rotation = glm::normalize(rotation);
        hold->position = glm::mix(first_hand, hand, share) - (hold->rotation * hold->point);
        hold->strength += grabber->strength;
    }
    return hold;
}

Grip Carrying::grip_for(const Grabber& grabber, glm::vec3 position, glm::quat rotation) {
    const Hierarchy& hand = pose_of(grabber);
    const glm::quat inward = glm::conjugate(hand.world_rotation());
    return {grabber.actor(), grabber.actor().get<XrController>()->hand,
            inward * (position - hand.world_position()), glm::normalize(inward * rotation)};
}

float Carrying::gap_of(const Grabbable& object, const Grip& grip) {
    const Grabber& grabber = *grip.grabber.get<Grabber>();
    const Hierarchy& hand = pose_of(grabber);
    const Hierarchy& place = pose_of(object);
    return glm::distance(hand.world_position() + (hand.world_rotation() * grabber.approach_),
                         place.world_position() + (place.world_rotation() * grip.point()));
}

bool Carrying::follow_rig(Grabber& grabber) const {
    const Spatial& spatial = grabber.world().subsystem<Spatial>();
    const Actor rig = rig_of(grabber.actor());
    const Actor object = grabber.held_;
    // A player who rides in a vehicle does not move at all for its steering wheel.
    const Actor frame = ext::is_mechanism(object) ? object.parent() : Actor{};
    const auto [position, rotation] = pose_in(spatial, frame, rig);
    const std::optional<glm::vec3> from = std::exchange(grabber.rig_position_, position);
    const glm::quat facing = std::exchange(grabber.rig_rotation_, rotation);
    // The hand has gone its own way during a pause, or since the save that has been loaded.
    const bool was_apart = grabber.world().steps() - grabber.followed_in_ > 1;
    const bool has_leapt =
        from && (glm::distance(*from, position) > longest_stride ||
                 std::abs(glm::dot(facing, rotation)) < std::cos(glm::radians(widest_turn / 2)));
    if (!from || (!was_apart && !has_leapt)) {
        return false;
    }
    for (Mechanism* mechanism : mechanisms_of(object)) {
        for (Mechanism::Touch& touch : mechanism->touches_) {
            touch.hand = touch.hand == grabber.actor() ? Actor{} : touch.hand;
        }
    }
    if (ext::HeldBodies* bodies = physics_of(object);
        bodies != nullptr && object.peek(&Grabbable::grabber_) == grabber.actor() &&
        (has_leapt || bodies->is_anchored(object))) {
        bodies->jump(
            object, matrix_of(position, rotation) * glm::inverse(matrix_of(*from, facing)),
            spatial.world_matrix(rig) *
                glm::vec4{grabber.world().subsystem<Xr>().viewer_motion().position.value_or(
                              pose_of(grabber).position()),
                          1});
    }
    return true;
}

void Carrying::carry(std::span<Grabbable* const> objects) const {
    bool moved = true;
    for (int pass = 0; moved && pass < max_passes; ++pass) {
        moved = false;
        for (const Grabbable* object : objects) {
            moved = carry(*object) || moved;
        }
    }
}

bool Carrying::carry(const Grabbable& object) const {
    Hierarchy& pose = pose_of(object);
    const std::pair before{pose.position(), pose.rotation()};
    std::optional<ext::Hold> wanted;
    if (const auto* socket = object.socket_.get<Hierarchy>()) {
        wanted = {socket->world_position(), socket->world_rotation()};
    } else if (ext::is_mechanism(object.actor())) {
        work_mechanisms(object);
    } else if (physics_of(object.actor()) == nullptr) {
        wanted = hold_of(object);
    }
    if (wanted && (glm::distance(pose.world_position(), wanted->position) >= unmoved ||
                   glm::length(pose.world_rotation() - wanted->rotation) >= unmoved)) {
        pose.set_world_position(wanted->position);
        pose.set_world_rotation(wanted->rotation);
    }
    return before != std::pair{pose.position(), pose.rotation()};
}

void Carrying::work_mechanisms(const Grabbable& object) {
    const Spatial& spatial = object.world().subsystem<Spatial>();
    for (Mechanism* mechanism : mechanisms_of(object.actor())) {
        const Actor parent = object.actor().parent();
        std::vector<Mechanism::Touch> touches;
        for (const Grip& grip : object.grips()) {
            if (!grip.grabber) {
                continue;
            }
            const auto [position, rotation] = pose_in(spatial, parent, grip.grabber);
            touches.push_back({grip.grabber, position, rotation, grip.point()});
        }
        if (!mechanism->dormant()) {
            mechanism->follow_hands(std::move(touches));
        }
    }
}

bool Carrying::follow_remote_pose(Actor actor) {
    return std::ranges::all_of(mechanisms_of(actor), &Mechanism::follow_remote_pose);
}

}  // namespace troupe::interaction

namespace troupe::ext {

bool is_mechanism(Actor actor) {
    return actor.has<interaction::Turnable>() || actor.has<interaction::Slidable>();
}

glm::vec2 mechanism_values(Actor actor) {
    const auto* turnable = actor.get<interaction::Turnable>();
    const auto* slidable = actor.get<interaction::Slidable>();
    return {turnable == nullptr ? 0 : turnable->angle(),
            slidable == nullptr ? 0 : slidable->offset()};
}

bool note_remote_pose(Actor actor) {
    return interaction::Carrying::follow_remote_pose(actor);
}

}  // namespace troupe::ext
