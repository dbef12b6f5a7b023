#include "follower_list.hpp"

#include <algorithm>

namespace troupe::xr {

void FollowerList::add(Actor actor, ext::XrFollower follower) {
    // Drop dead actors first: an actor loaded from a save has the id of the actor that it replaces.
    std::erase_if(members_, [](const Member& member) { return !member.actor; });
    const auto same = std::ranges::equal_range(members_, actor, {}, &Member::actor);
    if (std::ranges::find(same, follower, &Member::follower) == same.end()) {
        members_.insert(same.end(), {.actor = actor, .follower = follower});
    }
}

void FollowerList::move_all() {
    for (Member& member : members_) {
        member.interest = member.actor ? member.follower(member.actor) : ext::XrInterest::gone;
    }
    std::erase_if(members_,
                  [](const Member& member) { return member.interest == ext::XrInterest::gone; });
}

}  // namespace troupe::xr
