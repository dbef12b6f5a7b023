// How colliders are made from their behaviours.

#include "core/tree_hooks.hpp"
#include "simulation.hpp"
#include "spatial/walk.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// Below these for two seconds, in metres and radians per second, a body sleeps.
constexpr float resting_speed = 0.03F;
constexpr float resting_spin = 0.06F;

/// Visits those below an actor, leaving out what is under one for which `visit` gives false.
void each_member_below(const Roster& roster, Actor top, const auto& visit) {
    const detail::Anchor& lane = *detail::Access::anchor(top);
    detail::walk_below(families(lane), detail::slot_of(top), [&](std::uint32_t slot) {
        Member* member = roster.in_slot(lane.number, slot);
        return member == nullptr || !member->actor || visit(*member);
    });
}

void give_substance(Collider& collider, const BodySettings& settings) {
    btRigidBody& rigid = collider.rigid;
    const bool dynamic = collider.role == Role::dynamic;
    const float mass = dynamic ? settings.mass : 0;
    rigid.setCollisionFlags(0);
    rigid.setMassProps(mass, collider.solid->inertia() * mass);
    rigid.setCollisionFlags(
        (collider.role == Role::kinematic ? btCollisionObject::CF_KINEMATIC_OBJECT : 0) |
        (collider.role == Role::trigger ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0) |
        (collider.body == nullptr ? btCollisionObject::CF_STATIC_OBJECT : 0));
    // Bullet multiplies the frictions of two things.
    rigid.setFriction(std::sqrt(settings.friction));
    rigid.setRestitution(settings.bounce);
    rigid.setDamping(settings.damping, settings.angular_damping);
    rigid.setSleepingThresholds(resting_speed, resting_spin);
    const float half = dynamic && settings.continuous ? collider.solid->thickness() / 2 : 0;
    rigid.setCcdMotionThreshold(half);
    rigid.setCcdSweptSphereRadius(half * 0.8F);
    // A trigger stays awake, so that it finds a sleeping body.
    rigid.forceActivationState(collider.role == Role::trigger ? DISABLE_DEACTIVATION : ACTIVE_TAG);
    rigid.setDeactivationTime(0);
}

}  // namespace

void Simulation::remake_stale() {
    // A change to a part is one to its whole, and a body that comes or goes changes those below it.
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t index = 0; index < stale_.size(); ++index) {
        Member& member = *stale_[index];
        if (Member* whole = roster_.find(member.whole)) {
            mark_stale(*whole);
        }
        if (!member.actor) {
            continue;
        }
        find_whole(member);
        if (member.body != nullptr || (member.collider && member.collider->body != nullptr)) {
            each_member_below(roster_, member.actor, [this](Member& below) {
                find_whole(below);
                return below.body == nullptr;
            });
        }
    }
    std::ranges::stable_sort(stale_, {}, [](const Member* member) { return member->actor.id(); });
    for (Member* member : stale_) {
        remake(*member);
    }
    for (Member* member : std::exchange(stale_, {})) {
        member->stale = false;
        if (member->shape == nullptr && member->body == nullptr) {
            roster_.drop(*member);
        }
    }
}

void Simulation::remake(Member& member) {
    const bool has_shape = member.shape != nullptr && member.actor;
    const bool is_trigger = has_shape && member.shape->settings().trigger;
    std::optional<Role> role;
    if (has_shape && member.body != nullptr) {
        const bool follows = member.body->settings().kinematic || member.body->carried_ ||
                             !member.body_on || member.frozen;
        role = follows ? Role::kinematic : Role::dynamic;
    } else if (has_shape && member.shape_on && !is_trigger && !member.whole) {
        role = Role::fixed;
    }
    remake(member, member.collider, role);
    remake(member, member.trigger,
           is_trigger && member.shape_on ? std::optional{Role::trigger} : std::nullopt);
}

void Simulation::remake(Member& member, std::unique_ptr<Collider>& collider,
                        std::optional<Role> role) {
    const bool was_in_world = collider && collider->in_world;
    if (collider) {
        withdraw(*collider);
        movers_listed_ = movers_listed_ && collider->body == nullptr;
    }
    if (!role) {
        collider.reset();
        return;
    }
    if (!collider) {
        collider = std::make_unique<Collider>(member.actor);
    }
    const detail::Anchor& lane = *detail::Access::anchor(member.actor);
    collider->role = *role;
    collider->body = *role >= Role::kinematic ? member.body : nullptr;
    collider->place = member.actor.get<Hierarchy>();
    collider->depth = families(lane)[detail::slot_of(member.actor)].depth;
    collider->layers = {member.shape->settings().layer, member.shape->settings().mask};

    const auto [frame, stretch] = collider->look_at_actor();
    collider->stretch = stretch;
    make_solid(member, *collider);
    give_substance(*collider,
                   collider->body != nullptr ? collider->body->settings() : BodySettings{});
    put(*collider, frame);
    if (was_in_world && !collider->in_world) {
        lose(*collider);
    }
    ++collider->generation;
    if (collider->role == Role::trigger) {
        collider->rigid.forceActivationState(DISABLE_DEACTIVATION);
    }
    if (collider->body != nullptr) {
        movers_listed_ = false;
        nudged_.push_back(member.actor);
    }
}

void Simulation::make_solid(const Member& member, Collider& collider) {
    const glm::mat4 stretch{collider.stretch};
    std::vector<Piece> pieces;
    if (member.shape_on && member.shape->settings().trigger == (collider.role == Role::trigger)) {
        pieces.push_back({&member.shape->settings(), member.shape->mesh_.get(), stretch});
    }
    std::optional<glm::vec3> center_of_mass;
    if (collider.body != nullptr) {
        each_member_below(roster_, member.actor, [&](const Member& below) {
            if (below.shape_on && below.whole == member.actor) {
                pieces.push_back(
                    {&below.shape->settings(), below.shape->mesh_.get(), stretch * below.in_whole});
            }
            return below.body == nullptr;
        });
        if (const std::optional<glm::vec3>& own = collider.body->settings().center_of_mass) {
            center_of_mass = collider.stretch * *own;
        }
    }
    collider.solid =
        std::make_unique<Solid>(pieces, collider.role == Role::dynamic, center_of_mass);
    collider.rigid.setCollisionShape(collider.solid->shape());
    collider.to_frame = collider.solid->placement().inverse();
}

void Simulation::withdraw(Collider& collider) {
    if (collider.in_world) {
        for (const auto& [type, extension] : extensions_) {
            extension->release(collider);
        }
        dynamics_.leave(collider);
    }
}

}  // namespace troupe::physics
