#include "actors/actor_store.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::core {

ActorStore::ActorStore() : records_(1), tree_links_(1), extras_(1) {}

Extras& ActorStore::extras(std::uint32_t slot) {
    if (!extras_[slot]) {
        extras_[slot] = std::make_unique<Extras>();
    }
    return *extras_[slot];
}

void ActorStore::set_behaviours(std::uint32_t slot, const Table& table,
                                std::span<Behaviour* const> all) {
    TROUPE_ASSERT(all.size() == table.types.size());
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
        tree_links_.push_back({});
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
    TROUPE_ASSERT(records_[slot].life != Life::free && tree_links_[slot].first_child == no_slot);
    records_[slot] = {};
    tree_links_[slot] = {};
    extras_[slot].reset();
    free_.push_back(slot);
}

void ActorStore::link(std::uint32_t slot, std::uint32_t parent) {
    TreeLinks& links = tree_links_[slot];
    TROUPE_ASSERT(slot != parent && links.parent == no_slot && links.next == no_slot);
    TreeLinks& upper = above(parent);
    links.parent = parent;
    links.previous = upper.last_child;
    (upper.last_child == no_slot ? upper.first_child : tree_links_[upper.last_child].next) = slot;
    upper.last_child = slot;
    walk(slot, [this](std::uint32_t member) {
        const std::uint32_t over = tree_links_[member].parent;
        tree_links_[member].depth = over == no_slot ? 0 : tree_links_[over].depth + 1;
    });
}

void ActorStore::unlink(std::uint32_t slot) {
    TreeLinks& links = tree_links_[slot];
    TreeLinks& upper = above(links.parent);
    (links.previous == no_slot ? upper.first_child : tree_links_[links.previous].next) = links.next;
    (links.next == no_slot ? upper.last_child : tree_links_[links.next].previous) = links.previous;
    links.parent = links.next = links.previous = no_slot;
}

std::uint32_t ActorStore::following(std::uint32_t slot, std::uint32_t top) const {
    if (tree_links_[slot].first_child != no_slot) {
        return tree_links_[slot].first_child;
    }
    while (slot != top && tree_links_[slot].next == no_slot) {
        slot = tree_links_[slot].parent;
    }
    return slot == top ? no_slot : tree_links_[slot].next;
}

const char* ActorStore::validate_children(std::uint32_t parent, std::size_t& linked) const {
    const TreeLinks& own = tree_links_[parent == no_slot ? 0 : parent];
    std::uint32_t previous = no_slot;
    for (std::uint32_t slot = own.first_child; slot != no_slot; slot = tree_links_[slot].next) {
        if (slot >= slots_ || ++linked >= slots_ || records_[slot].life == Life::free) {
            return "a list of children has a loop, or holds a free slot";
        }
        const TreeLinks& child = tree_links_[slot];
        if (child.parent != parent || child.previous != std::exchange(previous, slot)) {
            return "a child does not point back to its parent or its sibling";
        }
        if (child.depth != (parent == no_slot ? 0 : own.depth + 1)) {
            return "a child's depth is wrong";
        }
    }
    return own.last_child == previous ? nullptr : "a parent's last child is wrong";
}

const char* ActorStore::validate() const {
    std::size_t free = 0;
    std::size_t in_tree = 0;
    std::size_t linked = 0;
    const char* fault = validate_children(no_slot, linked);
    for (std::uint32_t slot = 1; slot < slots_ && fault == nullptr; ++slot) {
        const Record& record = records_[slot];
        if (record.life == Life::free) {
            ++free;
            continue;
        }
        if (slot_of(record.key) != slot || record.table == nullptr) {
            return "a record has another slot's key, or no table";
        }
        for (std::size_t place = 0; place < record.table->types.size(); ++place) {
            const Behaviour* owned = behaviour(record, place);
            if (owned == nullptr || Access::key(owned->actor()) != record.key ||
                Access::type(*owned) != record.table->types[place]->index) {
                return "a behaviour is not of the actor and the type that its record says";
            }
        }
        in_tree += record.subsystem || record.life == Life::ghost ? 0 : 1;
        fault = validate_children(slot, linked);
    }
    return fault != nullptr       ? fault
           : free != free_.size() ? "the free list does not match the free slots"
           : linked != in_tree    ? "an actor is missing from the tree"
                                  : nullptr;
}

}  // namespace troupe::core
