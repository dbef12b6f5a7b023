#pragma once

#include <troupe/ext/xr_tracking.hpp>

namespace troupe::xr {

/// The actors that follow the head or a hand. They are sorted by id, so that every run sends them
/// messages in the same order.
class FollowerList {
public:
    void add(Actor actor, ext::XrFollower follower);

    /// Moves each actor to its tracked pose, and records which messages the actor wants.
    void move_all();

    /// Sends `message` to the actors that reported `interest` in the last `move_all`.
    template <class M>
    void notify(ext::XrInterest interest, const M& message) const {
        for (const Member& member : members_) {
            if (member.interest == interest) {
                member.actor.send(message);
            }
        }
    }

private:
    struct Member {
        Actor actor{};
        ext::XrFollower follower = nullptr;
        ext::XrInterest interest = ext::XrInterest::none;
    };

    std::vector<Member> members_;
};

inline ext::XrInterest interest_in(Hand hand) {
    return hand == Hand::left ? ext::XrInterest::left : ext::XrInterest::right;
}

}  // namespace troupe::xr
