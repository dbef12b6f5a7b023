#include "actors/actor_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace troupe::core {

ActorStore::ActorStore(const Catalog& catalog) : tree_links_(1) {
    // A type that is added later has no C++ class, so inline code never asks for it.
    for (const Type& type : catalog.types()) {
        rows_ = std::max(rows_, type.description->id + 1);
    }
    directory_.tree = tree_links_.data();
    directory_.slots = 1;
    directory_.chunks = chunks_.data();

    grow_for(0, catalog.empty_table());
}

Extras& ActorStore::extras(std::uint32_t slot) {
    extras_.resize(std::max<std::size_t>(extras_.size(), slot + 1));
    if (!extras_[slot]) {
        extras_[slot] = std::make_unique<Extras>();
    }
    return *extras_[slot];
}

void ActorStore::find_free_slots() {
    constexpr std::uint32_t most_slots = 1U << slot_bits;
    std::uint32_t first = slots();
    std::uint32_t end = std::min(first + std::clamp(first / 8, 1U, 128U), most_slots);
    if (!roomy_blocks_.empty() || first == most_slots) {
        const std::size_t block = roomy_blocks_.empty()
                                      ? std::ranges::max_element(waiting_) - waiting_.begin()
                                      : roomy_blocks_.back();
        if (std::exchange(waiting_[block], 0) == 0) {
            throw Error{fmt::format("a lane holds at most {} actors", most_slots - 1)};
        }
        roomy_blocks_.resize(std::max<std::size_t>(roomy_blocks_.size(), 1) - 1);
        first = std::max(static_cast<std::uint32_t>(block) * block_slots, 1U);
        end = std::min(static_cast<std::uint32_t>(block + 1) * block_slots, slots());
    } else {
        waiting_.resize((end / block_slots) + 1);
        tree_links_.resize(end);
        directory_.tree = tree_links_.data();
        records_.grow(end);
        directory_.slots = end;
    }
    // The loop has no branch, since free slots lie at random.
    free_.resize(end - first);
    auto next = free_.begin();
    while (end-- > first) {
        *next = end;
        next += records_[end].life() == Life::free ? 1 : 0;
    }
    free_.erase(next, free_.end());
}

void ActorStore::grow_for(std::uint32_t slot, const Table& table) {
    constexpr std::size_t slots_at_once = 256;
    for (std::size_t place = 0; place < table.types.size(); ++place) {
        if (place == columns_.size()) {
            column_starts_.resize(place + 1);
            columns_.push_back(std::make_unique<base::GrowingArray<BehaviourRef>>());
        }
        if (auto& column = *columns_[place]; slot >= column.size()) {
            column.resize(((slot / slots_at_once) + 1) * slots_at_once);
            if (std::exchange(column_starts_[place], column.data()) != column.data()) {
                index_columns();
            }
        }
    }
    if (table.shape >= directory_.row_length) {
        const std::size_t length = 2 * (std::size_t{table.shape} + 4);
        tables_.resize(length);
        columns_by_type_ = std::vector<const BehaviourRef*>(length * rows_);
        directory_.columns = columns_by_type_.data();
        directory_.row_length = length;
        index_columns();
    }
    if (std::exchange(tables_[table.shape], &table) == nullptr) {
        index_columns_of(table);
    }
}

void ActorStore::index_columns() {
    ++layout_;
    for (const Table* table : tables_) {
        if (table != nullptr) {
            index_columns_of(*table);
        }
    }
}

void ActorStore::index_columns_of(const Table& table) {
    for (std::size_t id = 0; id < std::min<std::size_t>(rows_, table.places.size()); ++id) {
        columns_by_type_[(id * directory_.row_length) + table.shape] =
            table.places[id] < 0 ? nullptr : column_starts_[table.places[id]];
    }
}

std::uint32_t ActorStore::add_chunk(std::byte* chunk) {
    if (chunks_.size() >> (32 - detail::offset_bits) != 0) {
        throw Error{"a lane's behaviours take at most 32 GiB"};
    }
    chunks_.push_back(chunk);
    directory_.chunks = chunks_.data();
    return static_cast<std::uint32_t>(chunks_.size() - 1);
}

void ActorStore::link(std::uint32_t slot, std::uint32_t parent) {
    const std::uint32_t first_child = tree_links_[slot].first_child;
    link_new(std::span<const std::uint32_t, 1>{&slot, 1}, parent);
    tree_links_[slot].first_child = first_child;
    for (std::uint32_t below = first_child; below != no_slot; below = following(below, slot)) {
        tree_links_[below].depth = keep_depth(below, depth(tree_links_[below].parent) + 1);
    }
}

const char* ActorStore::validate_children(std::uint32_t parent, std::size_t& linked) const {
    const TreeLinks& own = tree_links_[parent == no_slot ? 0 : parent];
    std::uint32_t previous = no_slot;
    for (std::uint32_t slot = own.first_child; slot != no_slot; slot = tree_links_[slot].next) {
        if (slot >= slots() || ++linked >= slots() || records_[slot].life() == Life::free) {
            return "a list of children has a loop, or holds a free slot";
        }
        const TreeLinks& child = tree_links_[slot];
        if (const std::uint32_t before = std::exchange(previous, slot);
            child.parent != parent || (before != no_slot && child.previous != before)) {
            return "a child does not point back to its parent or its sibling";
        }
        if (depth(slot) != (parent == no_slot ? 0 : depth(parent) + 1)) {
            return "a child's depth is wrong";
        }
    }
    return previous == no_slot || tree_links_[own.first_child].previous == previous
               ? nullptr
               : "a parent's last child is wrong";
}

const char* ActorStore::validate() const {
    std::size_t free = 0;
    std::size_t in_tree = 0;
    std::size_t linked = 0;
    const char* fault = validate_children(no_slot, linked);
    for (std::uint32_t slot = 1; slot < slots() && fault == nullptr; ++slot) {
        const Record& record = records_[slot];
        if (record.life() == Life::free) {
            ++free;
            continue;
        }
        if (record.shape() >= tables_.size() || tables_[record.shape()] == nullptr) {
            return "a record has no table";
        }
        for (std::size_t place = 0; place < table(slot).types.size(); ++place) {
            const Behaviour& owned = *behaviour(slot, place);
            if (Access::key(owned.actor()) != key(slot) ||
                Access::type(owned) != table(slot).types[place]->index) {
                return "a behaviour is not of the actor and the type that its record says";
            }
        }
        in_tree += is_subsystem(key(slot)) || record.life() == Life::ghost ? 0 : 1;
        fault = validate_children(slot, linked);
    }
    return fault != nullptr ? fault
           : free != std::reduce(waiting_.begin(), waiting_.end(), free_.size())
               ? "the free list does not match the free slots"
           : linked != in_tree ? "an actor is missing from the tree"
                               : nullptr;
}

}  // namespace troupe::core
