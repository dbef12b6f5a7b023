#include "core/actor_store.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

ActorStore::ActorStore() : records_(1), families_(1), extras_(1) {}

Extras& ActorStore::extras(std::uint32_t slot) {
    if (!extras_[slot]) {
        extras_[slot] = std::make_unique<Extras>();
    }
    return *extras_[slot];
}

void ActorStore::set_behaviours(std::uint32_t slot, const Table& table,
                                std::span<Behaviour* const> all) {
    const std::size_t near = std::min(all.size(), Record::near_count);
    if (all.size() > near) {
        extras(slot).far.assign(all.begin() + Record::near_count, all.end());
    }
    for (std::size_t place = 0; place < Record::near_count; ++place) {
        records_[slot].near[place] = place < near ? all[place] : nullptr;
    }
    records_[slot].table = &table;
}

Key ActorStore::allocate(Key serial, const Table& empty) {
    std::uint32_t slot = slots_;
    if (free_.empty()) {
        if (slot_of(slot) != slot) {
            throw Error{fmt::format("a lane holds at most {} actors", slot - 1)};
        }
        records_.push_back({});
        families_.push_back({});
        extras_.push_back({});
        ++slots_;
    } else {
        slot = free_.back();
        free_.pop_back();
    }
    records_[slot] = {.key = serial << slot_bits | slot, .table = &empty, .life = Life::alive};
    return records_[slot].key;
}

void ActorStore::release(std::uint32_t slot) {
    records_[slot] = {};
    families_[slot] = {};
    extras_[slot].reset();
    free_.push_back(slot);
}

void ActorStore::link(std::uint32_t slot, std::uint32_t parent) {
    Family& family = families_[slot];
    Family& elder = above(parent);
    family.parent = parent;
    family.previous = elder.last_child;
    (elder.last_child == no_slot ? elder.first_child : families_[elder.last_child].next) = slot;
    elder.last_child = slot;
    walk(slot, [this](std::uint32_t member) {
        const std::uint32_t over = families_[member].parent;
        families_[member].depth = over == no_slot ? 0 : families_[over].depth + 1;
    });
}

void ActorStore::unlink(std::uint32_t slot) {
    Family& family = families_[slot];
    Family& elder = above(family.parent);
    (family.previous == no_slot ? elder.first_child : families_[family.previous].next) =
        family.next;
    (family.next == no_slot ? elder.last_child : families_[family.next].previous) = family.previous;
    family.parent = family.next = family.previous = no_slot;
}

std::uint32_t ActorStore::following(std::uint32_t slot, std::uint32_t top) const {
    if (families_[slot].first_child != no_slot) {
        return families_[slot].first_child;
    }
    while (slot != top && families_[slot].next == no_slot) {
        slot = families_[slot].parent;
    }
    return slot == top ? no_slot : families_[slot].next;
}

}  // namespace troupe::detail
