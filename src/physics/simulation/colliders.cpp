#include "simulation/colliders.hpp"

#include "controllers/characters.hpp"
#include "simulation/simulation.hpp"

#include <troupe/behaviours/grabbable.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/grabbing.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

glm::mat4 local_matrix(Actor actor) {
    const auto* place = actor.get<Hierarchy>();
    return place == nullptr ? glm::mat4{1}
                            : glm::scale(glm::translate(glm::mat4{1}, place->position()) *
                                             glm::mat4_cast(place->rotation()),
                                         place->scale());
}

/// Visits the members below an actor. If `visit` returns false, that member's descendants are
/// skipped.
void each_member_below(const MemberTable& members, Actor top, const auto& visit) {
    static_cast<void>(ext::subtree_of(top, [&](Actor actor) {
        Member* member = actor == top ? nullptr : members.find(actor);
        return member == nullptr || visit(*member);
    }));
}

}  // namespace

Colliders::Colliders(Simulation& simulation, World& world, Dynamics& dynamics)
    : world_{world}, dynamics_{dynamics}, moves_{world, ext::Feed::Of::moves} {
    const auto note = [this](const Behaviour& behaviour) {
        switched_.push_back(behaviour.actor());
    };
    hooks_ = {ext::on_enabled(world, ext::description_of<Shape>(), note),
              ext::on_enabled(world, ext::description_of<Body>(), note),
              ext::on_dormancy(world, [this, &simulation](Actor actor, bool /*dormant*/) {
                  simulation.write([this, actor] { switched_.push_back(actor); });
              })};
}

void Colliders::sync() {
    notice_switches();
    notice_moves();
    rebuild_stale();
    watched_.reset();
}

void Colliders::mark_stale(Member& member) {
    if (!std::exchange(member.stale, true)) {
        stale_.push_back(&member);
    }
}

void Colliders::notice_switches() {
    ext::report_enabled_changes(world_);
    std::vector<Member*> candidates = stale_;
    for (const Actor actor : std::exchange(switched_, {})) {
        if (Member* member = members_.find(actor)) {
            candidates.push_back(member);
        }
    }
    for (Member* candidate : candidates) {
        Member& member = *candidate;
        const bool shape_on = member.shape != nullptr && member.shape->enabled;
        const bool body_on = member.body != nullptr && member.body->enabled;
        const bool frozen = member.body != nullptr && member.body->dormant();
        if (shape_on != member.shape_on || body_on != member.body_on || frozen != member.frozen) {
            member.frozen = frozen;
            member.shape_on = shape_on;
            member.body_on = body_on;
            mark_stale(member);
        }
    }
}

bool Colliders::was_switched(Actor actor) const {
    const Member* member = members_.find(actor);
    return member != nullptr && member->shape != nullptr &&
           member->shape->enabled != member->shape_on;
}

bool Colliders::catch_up() {
    if (watched_ && stale_.empty()) {
        notice_moves();
    }
    return watched_ && stale_.empty() &&
           std::ranges::none_of(*watched_, [this](Actor actor) { return was_switched(actor); });
}

void Colliders::watch() {
    watched_.emplace();
    for (const Member& member : members_.all()) {
        if (member.shape != nullptr && (!member.shape_on || member.compound)) {
            watched_->push_back(member.actor);
        }
    }
}

void Colliders::notice_moves() {
    for (unsigned lane = 0; lane < ext::lane_count(world_); ++lane) {
        for (const std::uint32_t index : moves_.take(lane)) {
            Member* member = members_.in_slot(lane, index);
            if (member != nullptr && member->shape != nullptr && member->actor) {
                follow_move(*member);
            }
        }
    }
}

void Colliders::follow_move(Member& member) {
    if (member.body == nullptr) {
        find_compound(member);
    }
    if (member.collider) {
        follow_move(member, *member.collider);
    }
    if (member.trigger) {
        follow_move(member, *member.trigger);
    }
}

void Colliders::follow_move(Member& member, Collider& collider) {
    // A member that is waiting to be rebuilt may have lost its `Body` or its `Hierarchy`.
    if (member.stale) {
        return;
    }
    if (const std::uint32_t depth = ext::depth_of(member.actor); depth != collider.depth) {
        movers_listed_ = false;
        collider.depth = depth;
    }
    const Placement placement = find_placement(collider);
    if (placement.stretch != collider.stretch) {
        mark_stale(member);
    }
    put(collider, placement, collider.in_world);
}

void Colliders::put(Collider& collider, const Placement& placement, bool was_in_world) {
    const Stance& frame = placement.frame;
    if (!within(frame.position, world_radius) ||
        !std::isnormal(glm::dot(frame.rotation, frame.rotation))) {
        if (was_in_world) {
            lose(collider);
        }
        return;
    }
    if (collider.memory != nullptr) {
        collider.memory->lost = false;
    }
    if (placement.placed) {
        collider.memory->wake();
    }
    if (!collider.in_world || frame != collider.stance()) {
        dynamics_.put(collider, frame);
        note_change(collider, collider.role == Role::fixed);
    }
}

/// The matrix is built from local poses alone, so it stays bit-identical however the body moves.
void Colliders::find_compound(Member& member) {
    Member* compound = nullptr;
    if (member.shape != nullptr && member.body == nullptr && !member.shape->settings().trigger) {
        for (Actor above = member.actor.parent(); above && compound == nullptr;
             above = above.parent()) {
            Member* found = members_.find(above);
            compound = found != nullptr && found->body != nullptr ? found : nullptr;
        }
    }
    const Actor top = compound == nullptr ? Actor{} : compound->actor;
    glm::mat4 matrix{1};
    for (Actor below = member.actor; top && below != top; below = below.parent()) {
        matrix = local_matrix(below) * matrix;
    }
    if (top == member.compound && matrix == member.in_compound) {
        return;
    }
    for (Member* changed : {&member, compound, members_.find(member.compound)}) {
        if (changed != nullptr) {
            mark_stale(*changed);
        }
    }
    member.compound = top;
    member.in_compound = matrix;
}

void Colliders::rebuild_stale() {
    // Changing a part changes its compound, and adding or removing a body changes the members below
    // it.
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t index = 0; index < stale_.size(); ++index) {
        Member& member = *stale_[index];
        if (Member* compound = members_.find(member.compound)) {
            mark_stale(*compound);
        }
        if (!member.actor) {
            continue;
        }
        find_compound(member);
        if (member.body != nullptr || (member.collider && member.collider->body != nullptr)) {
            each_member_below(members_, member.actor, [this](Member& below) {
                find_compound(below);
                return below.body == nullptr;
            });
        }
    }
    std::ranges::stable_sort(stale_, {}, [](const Member* member) { return member->actor.id(); });
    for (Member* member : stale_) {
        rebuild(*member);
    }
    for (Member* member : std::exchange(stale_, {})) {
        member->stale = false;
        if (member->shape == nullptr && member->body == nullptr) {
            members_.drop(*member);
        }
    }
}

void Colliders::rebuild(Member& member) {
    const bool has_shape = member.shape != nullptr && member.actor;
    const bool is_trigger = has_shape && member.shape->settings().trigger;
    std::optional<Role> role;
    if (has_shape && member.body != nullptr) {
        const bool follows = member.body->settings().kinematic || member.body->carried_ ||
                             !member.body_on || ext::is_mechanism(member.actor);
        role = follows ? Role::kinematic : Role::dynamic;
    } else if (has_shape && member.shape_on && !is_trigger && !member.compound) {
        role = Role::fixed;
    }
    rebuild(member, member.collider, role);
    if (has_shape && !(is_trigger && member.shape_on)) {
        member.shape->swept_to_.reset();
    }
    rebuild(member, member.trigger,
            is_trigger && member.shape_on ? std::optional{Role::trigger} : std::nullopt);
}

void Colliders::rebuild(Member& member, std::unique_ptr<Collider>& collider,
                        std::optional<Role> role) {
    const bool was_out = collider && !collider->in_world;
    if (collider) {
        dynamics_.leave(*collider);
        note_change(*collider, false);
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

    collider->role = *role;
    take_body(*collider, *role >= Role::kinematic ? member.body : nullptr);
    collider->place = member.actor.get<Hierarchy>();
    collider->depth = ext::depth_of(member.actor);
    collider->layers = {member.shape->settings().layer, member.shape->settings().mask};

    const Placement placement = find_placement(*collider);
    collider->stretch = placement.stretch;
    make_solid(member, *collider);
    put(*collider, placement, !was_out);
}

void Colliders::take_body(Collider& collider, Body* body) {
    collider.body = body;
    collider.memory = body == nullptr ? nullptr : &body->memory_;
    collider.body_settings = body == nullptr ? BodySettings{} : body->settings();
    collider.frozen = body != nullptr && body->dormant();
    collider.velocity = collider.spin = Vec{0};
    // The state that the body kept while it was dynamic is no longer valid.
    if (collider.role == Role::kinematic && body->memory_.seen) {
        body->memory_ = {.lost = body->memory_.lost};
    }
}

void Colliders::make_solid(const Member& member, Collider& collider) {
    const glm::mat4 stretch{collider.stretch};
    std::vector<Piece> pieces;
    if (member.shape_on && member.shape->settings().trigger == (collider.role == Role::trigger)) {
        pieces.push_back({&member.shape->settings(), member.shape->mesh_.get(), stretch});
    }
    std::optional<glm::vec3> center_of_mass;
    if (collider.body != nullptr) {
        each_member_below(members_, member.actor, [&](const Member& below) {
            if (below.shape_on && below.compound == member.actor) {
                pieces.push_back({&below.shape->settings(), below.shape->mesh_.get(),
                                  stretch * below.in_compound});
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

void Colliders::lose(Collider& collider) {
    dynamics_.leave(collider);
    note_change(collider, false);
    collider.velocity = collider.spin = Vec{0};
    if (BodyMemory* memory = collider.memory) {
        memory->contacts.clear();
        if (std::exchange(memory->lost, true)) {
            return;
        }
        collider.actor.send(OutOfBounds{});
    }
    world_.log(
        Severity::warning,
        fmt::format("{} is more than {} km from the origin, and is left out of physics until it is "
                    "put back",
                    collider.actor.path(), world_radius / 1000));
}

void Colliders::note_change(Collider& collider, bool is_static) {
    if (is_static || collider.static_revision != 0) {
        ++static_revision_;
        collider.static_revision = is_static ? static_revision_ : 0;
    }
}

void Colliders::notice_resting_bodies() {
    constexpr float slowest_motion = 1e-4F;
    list_movers();
    for (Collider* collider : movers_) {
        const Body& body = *collider->body;
        const bool rests = collider->in_world && body.settings().kinematic && !body.carried_ &&
                           !interaction::holder_of(collider->actor) &&
                           within(body.velocity_, slowest_motion) &&
                           within(body.angular_velocity_, slowest_motion);
        if (rests != (collider->static_revision != 0)) {
            note_change(*collider, rests);
        }
    }
}

void Colliders::list_movers() {
    if (std::exchange(movers_listed_, true)) {
        return;
    }
    movers_.clear();
    triggers_.clear();
    for (const Member& member : members_.all()) {
        if (member.collider && member.collider->body != nullptr) {
            movers_.push_back(member.collider.get());
        }
        if (member.trigger) {
            triggers_.push_back(&member);
        }
    }
    std::ranges::sort(movers_, {}, [](const Collider* collider) {
        return std::pair{collider->depth, collider->id};
    });
}

}  // namespace troupe::physics
