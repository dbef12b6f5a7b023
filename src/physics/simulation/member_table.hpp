#pragma once

#include <troupe/ext/actors.hpp>

#include "shapes/collider.hpp"

#include <deque>

namespace troupe::physics {

/// An actor with a `Shape`, a `Body` or both.
struct Member {
    Actor actor{};
    /// Each is null once its behaviour has stopped.
    Shape* shape = nullptr;
    Body* body = nullptr;
    /// Their `enabled`, as last seen.
    bool shape_on = false;
    bool body_on = false;
    /// The body was dormant when last seen. It then stays where it is, and keeps its velocity.
    bool frozen = false;
    /// The colliders are waiting to be rebuilt.
    bool stale = false;

    /// The collider of the `Body` or, if there is no `Body`, of the static shape.
    std::unique_ptr<Collider> collider{};
    std::unique_ptr<Collider> trigger{};
    /// The ancestor body whose compound includes this shape, and the shape's transform in that
    /// actor's space.
    Actor compound{};
    glm::mat4 in_compound{1};
};

/// Finds a member by its actor in a few memory loads. A member's address never changes.
class MemberTable {
public:
    /// A dead actor's member is found too, until it is dropped.
    [[nodiscard]] Member* find(Actor actor) const {
        Member* member = in_slot(actor.lane(), ext::index_of(actor));
        return member != nullptr && member->actor == actor ? member : nullptr;
    }

    [[nodiscard]] Member* in_slot(std::uint32_t lane, std::uint32_t slot) const {
        return lane < by_slot_.size() && slot < by_slot_[lane].size() ? by_slot_[lane][slot]
                                                                      : nullptr;
    }

    /// If the new member takes over a slot, the slot's old member can no longer be found, but stays
    /// in `all`.
    Member& find_or_add(Actor actor);
    void drop(Member& member);

    /// Includes blank, unused members.
    [[nodiscard]] std::deque<Member>& all() { return members_; }

private:
    [[nodiscard]] Member*& entry_for(Actor actor);

    std::deque<Member> members_;
    std::vector<Member*> blank_;
    std::vector<std::vector<Member*>> by_slot_;
};

}  // namespace troupe::physics
