#include "simulation/member_table.hpp"

namespace troupe::physics {

Member*& MemberTable::entry_for(Actor actor) {
    const std::size_t lane = actor.lane();
    const std::size_t slot = ext::index_of(actor);
    by_slot_.resize(std::max(by_slot_.size(), lane + 1));
    by_slot_[lane].resize(std::max(by_slot_[lane].size(), slot + 1));
    return by_slot_[lane][slot];
}

Member& MemberTable::find_or_add(Actor actor) {
    if (Member* member = find(actor)) {
        return *member;
    }
    if (blank_.empty()) {
        blank_.push_back(&members_.emplace_back());
    }
    Member& member = *blank_.back();
    blank_.pop_back();
    member.actor = actor;
    entry_for(actor) = &member;
    return member;
}

void MemberTable::drop(Member& member) {
    if (Member*& entry = entry_for(member.actor); entry == &member) {
        entry = nullptr;
    }
    member = {};
    blank_.push_back(&member);
}

}  // namespace troupe::physics
