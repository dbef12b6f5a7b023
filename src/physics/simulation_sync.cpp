// How the simulation learns of what was switched, moved, scaled or given another parent.

#include "characters.hpp"
#include "spatial/spaces.hpp"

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

std::uint32_t depth_of(Actor actor) {
    return families(*detail::Access::anchor(actor))[detail::slot_of(actor)].depth;
}

}  // namespace

void Simulation::mark_stale(Member& member) {
    if (!std::exchange(member.stale, true)) {
        stale_.push_back(&member);
    }
}

/// `enabled` is a plain field, so there is no other way to learn of a change.
void Simulation::notice_switches() {
    for (Member& member : roster_.all()) {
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

bool Simulation::was_switched(Actor actor) const {
    const Member* member = roster_.find(actor);
    return member != nullptr && member->shape != nullptr &&
           member->shape->enabled != member->shape_on;
}

void Simulation::catch_up() {
    if (watched_ && stale_.empty()) {
        notice_moves();
    }
    if (watched_ && stale_.empty() &&
        std::ranges::none_of(*watched_, [this](Actor actor) { return was_switched(actor); })) {
        characters_->after_sync();
        return;
    }
    sync();
    watched_.emplace();
    for (const Member& member : roster_.all()) {
        if (member.shape != nullptr && (!member.shape_on || member.whole)) {
            watched_->push_back(member.actor);
        }
    }
}

void Simulation::notice_moves() {
    spaces_.each([this](detail::Space& space) {
        space.motion.propagate(detail::is_stepping(physics_.world()) ? detail::Motion::Kind::glide
                                                                     : detail::Motion::Kind::jump);
        moved_slots_.assign(space.transforms.moves.slots().begin(),
                            space.transforms.moves.slots().end());
        space.transforms.moves.clear();
        for (const std::uint32_t slot : moved_slots_) {
            Member* member = roster_.in_slot(space.lane.number, slot);
            if (member != nullptr && member->shape != nullptr && member->actor) {
                follow_move(*member);
            }
        }
    });
}

void Simulation::follow_move(Member& member) {
    if (member.body == nullptr) {
        find_whole(member);
    }
    if (member.collider) {
        follow_move(member, *member.collider);
    }
    if (member.trigger) {
        follow_move(member, *member.trigger);
    }
}

void Simulation::follow_move(Member& member, Collider& collider) {
    // One that waits to be made anew may have lost its body or its hierarchy.
    if (member.stale) {
        return;
    }
    if (const std::uint32_t depth = depth_of(member.actor); depth != collider.depth) {
        movers_listed_ = false;
        collider.depth = depth;
    }
    const Standing standing = find_standing(collider);
    if (standing.stretch != collider.stretch) {
        mark_stale(member);
    }
    put(collider, standing, collider.in_world);
}

void Simulation::put(Collider& collider, const Standing& standing, bool was_in_world) {
    const Stance& frame = standing.frame;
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
    if (standing.placed) {
        collider.memory->wake();
    }
    if (!collider.in_world || frame != collider.stance()) {
        dynamics_.put(collider, frame);
    }
}

/// The matrix is made of local poses alone, so it keeps its bits however the body moves.
void Simulation::find_whole(Member& member) {
    Member* whole = nullptr;
    if (member.shape != nullptr && member.body == nullptr && !member.shape->settings().trigger) {
        for (Actor above = member.actor.parent(); above && whole == nullptr;
             above = above.parent()) {
            Member* found = roster_.find(above);
            whole = found != nullptr && found->body != nullptr ? found : nullptr;
        }
    }
    const Actor top = whole == nullptr ? Actor{} : whole->actor;
    glm::mat4 matrix{1};
    for (Actor below = member.actor; top && below != top; below = below.parent()) {
        matrix = local_matrix(below) * matrix;
    }
    if (top == member.whole && matrix == member.in_whole) {
        return;
    }
    for (Member* changed : {&member, whole, roster_.find(member.whole)}) {
        if (changed != nullptr) {
            mark_stale(*changed);
        }
    }
    member.whole = top;
    member.in_whole = matrix;
}

}  // namespace troupe::physics
