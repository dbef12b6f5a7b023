// How colliders are made from their behaviours.

#include "core/tree_hooks.hpp"
#include "simulation.hpp"
#include "spatial/walk.hpp"

#include <algorithm>

namespace troupe::physics {
namespace {

/// Visits those below an actor, leaving out what is under one for which `visit` gives false.
void each_member_below(const Roster& roster, Actor top, const auto& visit) {
    const detail::Anchor& lane = *detail::Access::anchor(top);
    detail::walk_below(families(lane), detail::slot_of(top), [&](std::uint32_t slot) {
        Member* member = roster.in_slot(lane.number, slot);
        return member == nullptr || !member->actor || visit(*member);
    });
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
        const bool follows =
            member.body->settings().kinematic || member.body->carried_ || !member.body_on;
        role = follows ? Role::kinematic : Role::dynamic;
    } else if (has_shape && member.shape_on && !is_trigger && !member.whole) {
        role = Role::fixed;
    }
    remake(member, member.collider, role);
    if (has_shape && !(is_trigger && member.shape_on)) {
        member.shape->swept_to_.reset();
    }
    remake(member, member.trigger,
           is_trigger && member.shape_on ? std::optional{Role::trigger} : std::nullopt);
}

void Simulation::remake(Member& member, std::unique_ptr<Collider>& collider,
                        std::optional<Role> role) {
    const bool was_out = collider && !collider->in_world;
    if (collider) {
        dynamics_.leave(*collider);
    }
    if (role > Role::fixed || (collider && collider->role > Role::fixed)) {
        movers_listed_ = false;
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
    take_body(*collider, *role >= Role::kinematic ? member.body : nullptr);
    collider->place = member.actor.get<Hierarchy>();
    collider->depth = families(lane)[detail::slot_of(member.actor)].depth;
    collider->layers = {member.shape->settings().layer, member.shape->settings().mask};

    const Standing standing = find_standing(*collider);
    collider->stretch = standing.stretch;
    make_solid(member, *collider);
    put(*collider, standing, !was_out);
}

void Simulation::take_body(Collider& collider, Body* body) {
    collider.body = body;
    collider.memory = body == nullptr ? nullptr : &body->memory_;
    collider.substance = body == nullptr ? BodySettings{} : body->settings();
    collider.frozen = body != nullptr && body->dormant();
    collider.velocity = collider.spin = Vec{0};
    // What it knew as a dynamic body no longer holds.
    if (collider.role == Role::kinematic && body->memory_.seen) {
        body->memory_ = {.lost = body->memory_.lost};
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
}

}  // namespace troupe::physics
