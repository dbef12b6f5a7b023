#pragma once

#include <troupe/ext/assert.hpp>

// A lane's actors, indexed by slot. Each has a record of one word, its links in the tree, an entry
// in one column for each of its behaviours, and perhaps extras. The arrays move as they grow, so do
// not hold a reference across a callback.

#include "actors/record_array.hpp"
#include "base/growing_array.hpp"
#include "core/actor_batch.hpp"
#include "core/tree_hooks.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

namespace troupe::core {

struct Extras {
    std::string name;
    /// The actor's id is appended to its name.
    bool numbered = true;
    std::uint32_t first_ticket = no_slot;
    Tags tags;
};

inline constexpr unsigned serial_bits = 64 - slot_bits;

/// Subsystems' actors take their serial numbers from here up, so that starting one changes no
/// other actor's id.
inline constexpr Key first_subsystem_serial = (Key{1} << serial_bits) - (Key{1} << 16U);

/// Serial numbers from here up go to the actors and tickets that setters make during a load, which
/// `SideEffectGuard` then discards.
inline constexpr Key first_temporary_serial = first_subsystem_serial - (Key{1} << 32U);

constexpr bool is_subsystem(Key actor) {
    return serial_of(actor) >= first_subsystem_serial;
}

class TROUPE_API ActorStore {
public:
    /// Slot 0 holds no actor. Its tree links list the roots as its children.
    explicit ActorStore(const Catalog& catalog);

    /// Null unless the actor still has its slot, alive or not.
    [[nodiscard]] Record* find(Key key) {
        Record& record = records_[slot_of(key)];
        return record.is_of(key) && record.life() != Life::free ? &record : nullptr;
    }
    [[nodiscard]] Record* find_alive(Key key) {
        Record& record = records_[slot_of(key)];
        return record.is_of(key) && record.life() == Life::alive ? &record : nullptr;
    }
    [[nodiscard]] Record* find_existing(Key key) {
        Record& record = records_[slot_of(key)];
        return record.is_of(key) && record.exists() ? &record : nullptr;
    }

    [[nodiscard]] Record& record(std::uint32_t slot) { return records_[slot]; }
    /// 0 for a free slot.
    [[nodiscard]] Key key(std::uint32_t slot) const {
        return records_[slot].life() == Life::free ? 0 : records_[slot].key(slot);
    }
    [[nodiscard]] const Table& table(std::uint32_t slot) const {
        return *tables_[records_[slot].shape()];
    }
    [[nodiscard]] std::uint32_t slots() const {
        return static_cast<std::uint32_t>(records_.size());
    }
    [[nodiscard]] std::span<const TreeLinks> tree_links() const { return tree_links_; }
    /// The number of the actor's ancestors.
    [[nodiscard]] std::uint32_t depth(std::uint32_t slot) const {
        const std::uint32_t known = tree_links_[slot].depth;
        return known < TreeLinks::deep ? known : great_depths_[slot];
    }
    [[nodiscard]] const Extras* find_extras(std::uint32_t slot) const {
        return slot < extras_.size() ? extras_[slot].get() : nullptr;
    }
    Extras& extras(std::uint32_t slot);
    [[nodiscard]] detail::Directory& directory() { return directory_; }
    /// How many types the directory has a row for.
    [[nodiscard]] std::uint32_t rows() const { return rows_; }
    /// It changes whenever a column moves, or the tables are made anew.
    [[nodiscard]] std::uint64_t layout() const { return layout_; }
    /// Call this after the catalog has changed.
    void follow_types() { index_columns(); }

    [[nodiscard]] Behaviour* behaviour(std::uint32_t slot, std::size_t place) const {
        return detail::resolve(directory_.chunks, ref(slot, place));
    }
    /// Null if the actor has no behaviour of that type, or of a type that extends it.
    [[nodiscard]] Behaviour* behaviour(std::uint32_t slot,
                                       const meta::BehaviourDescription& type) const {
        const int place = table(slot).place(type);
        return place < 0 ? nullptr : behaviour(slot, static_cast<std::size_t>(place));
    }
    [[nodiscard]] BehaviourRef ref(std::uint32_t slot, std::size_t place) const {
        return column_starts_[place][slot];
    }
    /// By slot. An entry is stale if its actor has fewer behaviours.
    [[nodiscard]] std::span<const BehaviourRef> column(std::size_t place) const {
        return *columns_[place];
    }

    /// Makes room for the actors up to that slot to have the table, so that `set_ref` and
    /// `set_table` cannot fail.
    void prepare(std::uint32_t slot, const Table& table) {
        if (table.shape >= tables_.size() || tables_[table.shape] == nullptr ||
            (table.size > 0 && slot >= columns_[table.size - 1]->size())) [[unlikely]] {
            grow_for(slot, table);
        }
    }
    void set_ref(std::uint32_t slot, std::size_t place, BehaviourRef ref) {
        column_starts_[place][slot] = ref;
    }
    void set_table(std::uint32_t slot, const Table& table) {
        records_[slot].set_shape(table.shape);
    }
    /// Starts to fetch what destroying the actor will touch, so that the cache misses overlap.
    void prefetch(std::uint32_t slot) const {
        TROUPE_PREFETCH(&tree_links_[slot]);
        for (std::size_t place = 0; place < std::min<std::size_t>(column_starts_.size(), 4);
             ++place) {
            TROUPE_PREFETCH(column_starts_[place] + slot);
        }
    }
    /// Gives a chunk of behaviours its number in the lane.
    std::uint32_t add_chunk(std::byte* chunk);

    /// Allocates actors that are outside the tree and have no behaviours, with serial numbers from
    /// `serial` up. It fills at least the first of `slots`, and returns how many it filled.
    template <std::size_t N>
    std::size_t allocate(Key serial, std::span<std::uint32_t, N> slots) {
        if (free_.empty()) [[unlikely]] {
            find_free_slots();
        }
        const std::size_t count = N == 1 ? 1 : std::min(slots.size(), free_.size());
        auto next = free_.end();
        for (std::size_t index = 0; index < count; ++index) {
            records_[slots[index] = *--next] = Record{(serial + index) << slot_bits};
        }
        free_.erase(next, free_.end());
        return count;
    }
    Key allocate(Key serial) {
        std::array<std::uint32_t, 1> slot{};
        allocate(serial, std::span{slot});
        return serial << slot_bits | slot.front();
    }
    void release(std::uint32_t slot) {
        TROUPE_ASSERT(records_[slot].life() != Life::free &&
                      tree_links_[slot].first_child == no_slot);
        records_[slot] = {};
        tree_links_[slot] = {};
        if (slot < extras_.size()) {
            extras_[slot].reset();
        }
        if (slots() <= cached_slots) {
            free_.push_back(slot);
        } else if (++waiting_[slot / block_slots] == block_slots / 2) {
            roomy_blocks_.push_back(slot / block_slots);
        }
    }

    /// Links actors that have no children as the parent's last children. A parent of `no_slot`
    /// makes them roots.
    template <std::size_t N>
    void link_new(std::span<const std::uint32_t, N> children, std::uint32_t parent) {
        TreeLinks* const tree = tree_links_.data();
        TreeLinks& upper = above(parent);
        const std::uint32_t own_depth = parent == no_slot ? 0 : depth(parent) + 1;
        const std::uint32_t first = upper.first_child;
        std::uint32_t last = first == no_slot ? children.back() : tree[first].previous;
        if (first == no_slot) {
            upper.first_child = children.front();
        } else {
            tree[last].next = children.front();
            tree[first].previous = children.back();
        }
        for (std::size_t index = 0; index < children.size(); ++index) {
            TROUPE_ASSERT(children[index] != parent && tree[children[index]].parent == no_slot);
            tree[children[index]] = {
                .parent = parent,
                .next = index + 1 < children.size() ? children[index + 1] : no_slot,
                .previous = std::exchange(last, children[index]),
                .depth = keep_depth(children[index], own_depth)};
        }
    }
    /// The same, for one actor that may have a subtree.
    void link(std::uint32_t slot, std::uint32_t parent);
    void unlink(std::uint32_t slot) {
        TreeLinks& links = tree_links_[slot];
        TreeLinks& upper = above(links.parent);
        const std::uint32_t previous = links.previous;
        const std::uint32_t first = upper.first_child;
        tree_links_[links.next == no_slot ? first : links.next].previous = previous;
        (first == slot ? upper.first_child : tree_links_[previous].next) = links.next;
        links.parent = links.next = no_slot;
    }
    [[nodiscard]] std::uint32_t first_child(std::uint32_t parent) const {
        return tree_links_[parent == no_slot ? 0 : parent].first_child;
    }

    /// Visits a subtree, parents first. `visit` must not change the tree.
    template <class Visit>
    void walk(std::uint32_t top, Visit visit) const {
        for (std::uint32_t slot = top; slot != no_slot; slot = following(slot, top)) {
            visit(slot);
        }
    }
    /// Visits every tree in the same way.
    template <class Visit>
    void walk_all(Visit visit) const {
        for (std::uint32_t root = first_child(no_slot); root != no_slot;
             root = tree_links_[root].next) {
            walk(root, visit);
        }
    }

    /// For `TROUPE_VALIDATE`: checks the slots, the free list and the tree.
    [[nodiscard]] const char* validate() const;

private:
    /// In a larger lane, a free slot waits until half of its block is free. Actors that update one
    /// after another then lie close together in every array, however they come and go.
    static constexpr std::uint32_t cached_slots = 4096;
    static constexpr std::uint32_t block_slots = 1024;

    [[nodiscard]] const char* validate_children(std::uint32_t parent, std::size_t& linked) const;
    [[nodiscard]] std::uint32_t following(std::uint32_t slot, std::uint32_t top) const {
        if (tree_links_[slot].first_child != no_slot) {
            return tree_links_[slot].first_child;
        }
        while (slot != top && tree_links_[slot].next == no_slot) {
            slot = tree_links_[slot].parent;
        }
        return slot == top ? no_slot : tree_links_[slot].next;
    }
    /// Refills `free_`, from a block that is half free or else with new slots.
    void find_free_slots();
    void grow_for(std::uint32_t slot, const Table& table);
    /// Returns what `TreeLinks::depth` must hold for that depth, and stores a greater one aside.
    std::uint32_t keep_depth(std::uint32_t slot, std::uint32_t own) {
        if (own < TreeLinks::deep) [[likely]] {
            return own;
        }
        great_depths_.resize(slots());
        great_depths_[slot] = own;
        return TreeLinks::deep;
    }
    void index_columns();
    void index_columns_of(const Table& table);
    TreeLinks& above(std::uint32_t parent) { return tree_links_[parent == no_slot ? 0 : parent]; }

    detail::Directory directory_;
    RecordArray records_{directory_.records};
    base::GrowingArray<TreeLinks> tree_links_;
    /// Empty until a tree is too deep for `TreeLinks::depth`.
    base::GrowingArray<std::uint32_t> great_depths_;
    /// Each of these arrays ends soon after the last slot that has needed it. No column is longer
    /// than the one before.
    base::GrowingArray<std::unique_ptr<Extras>> extras_;
    std::vector<std::unique_ptr<base::GrowingArray<BehaviourRef>>> columns_;
    std::vector<BehaviourRef*> column_starts_;
    /// The chunk with the number 0 is a stand-in, so that an unused `BehaviourRef` can be
    /// prefetched.
    alignas(Behaviour) std::array<std::byte, sizeof(Behaviour)> no_chunk_{};
    std::vector<std::byte*> chunks_{no_chunk_.data()};
    /// By shape. Null for a table that no actor of this lane has had.
    std::vector<const Table*> tables_;
    /// What `Directory::columns` points to.
    std::vector<const BehaviourRef*> columns_by_type_;
    std::uint32_t rows_ = 0;
    std::uint64_t layout_ = 0;
    /// The next slots to use, from the back.
    std::vector<std::uint32_t> free_;
    /// How many of each block's slots are free but not in `free_`.
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> roomy_blocks_;
};

}  // namespace troupe::core
