#pragma once

#include <troupe/xr/detail/link.hpp>

namespace troupe::xr {

/// The actors that follow the head or a hand, by id, so that every run tells them in one order.
class Audience {
public:
    void add(Actor actor, detail::XrFollower follower);

    /// Moves each to its pose, and learns what it wants to hear.
    void move_all();

    /// To those that took that interest at the last `move_all`.
    template <class M>
    void tell(detail::XrInterest interest, const M& message) const {
        for (const Member& member : members_) {
            if (member.interest == interest) {
                member.actor.send(message);
            }
        }
    }

private:
    struct Member {
        Actor actor{};
        detail::XrFollower follower = nullptr;
        detail::XrInterest interest = detail::XrInterest::none;
    };

    std::vector<Member> members_;
};

}  // namespace troupe::xr
