#include "roster.hpp"

namespace troupe::physics {

Member*& Roster::entry_for(Actor actor) {
    const std::size_t lane = detail::Access::anchor(actor)->number;
    const std::size_t slot = detail::slot_of(detail::Access::key(actor));
    by_slot_.resize(std::max(by_slot_.size(), lane + 1));
    by_slot_[lane].resize(std::max(by_slot_[lane].size(), slot + 1));
    return by_slot_[lane][slot];
}

Member& Roster::find_or_add(Actor actor) {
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

void Roster::drop(Member& member) {
    if (Member*& entry = entry_for(member.actor); entry == &member) {
        entry = nullptr;
    }
    member = {};
    blank_.push_back(&member);
}

}  // namespace troupe::physics
