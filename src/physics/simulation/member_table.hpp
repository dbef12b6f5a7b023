#pragma once

#include <troupe/ext/actors.hpp>

#include "shapes/collider.hpp"

#include <deque>

namespace troupe::physics {

/// An actor with a `Shape`, a `Body` or both.
struct Member {
    Actor actor{};
    /// Null once it has stopped.
    Shape* shape = nullptr;
    Body* body = nullptr;
    /// Their `enabled`, as last seen.
    bool shape_on = false;
    bool body_on = false;
    /// Its body is dormant, as last seen. It then stands where it is, and keeps its velocity.
    bool frozen = false;
    /// It waits to be made anew.
    bool stale = false;

    /// Its `Body`'s, or with none its static shape's.
    std::unique_ptr<Collider> collider{};
    std::unique_ptr<Collider> trigger{};
    /// The body above it, of which its shape is a part, and where it stands in that actor's space.
    Actor whole{};
    glm::mat4 in_whole{1};
};

/// Finds members by their actors in a few loads. A member never moves.
class MemberTable {
public:
    /// A dead actor's is found too, until it is dropped.
    [[nodiscard]] Member* find(Actor actor) const {
        Member* member = in_slot(actor.lane(), ext::index_of(actor));
        return member != nullptr && member->actor == actor ? member : nullptr;
    }

    [[nodiscard]] Member* in_slot(std::uint32_t lane, std::uint32_t slot) const {
        return lane < by_slot_.size() && slot < by_slot_[lane].size() ? by_slot_[lane][slot]
                                                                      : nullptr;
    }

    /// A member whose slot it takes can no longer be found, and is still among `all`.
    Member& find_or_add(Actor actor);
    void drop(Member& member);

    /// With blank ones among them.
    [[nodiscard]] std::deque<Member>& all() { return members_; }

private:
    [[nodiscard]] Member*& entry_for(Actor actor);

    std::deque<Member> members_;
    std::vector<Member*> blank_;
    std::vector<std::vector<Member*>> by_slot_;
};

}  // namespace troupe::physics
