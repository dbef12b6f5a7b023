#pragma once

#include <troupe/ext/assert.hpp>

// A lane's actors, indexed by slot. Each has a record of one word, its links in the tree, an entry
// in one column for each of its behaviours, and perhaps extras. The arrays move as they grow, so do
// not hold a reference across a callback.

#include "actors/record_array.hpp"
#include "base/growing_array.hpp"
#include "core/actor_batch.hpp"
#include "core/tree_hooks.hpp"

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
    [[nodiscard]] const Extras* find_extras(std::uint32_t slot) const {
        return slot < extras_.size() ? extras_[slot].get() : nullptr;
    }
    Extras& extras(std::uint32_t slot);
    [[nodiscard]] detail::Directory& directory() { return directory_; }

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
        return directory_.columns[place][slot];
    }
    /// By slot. An entry is stale if its actor has fewer behaviours.
    [[nodiscard]] std::span<const BehaviourRef> column(std::size_t place) const {
        return *columns_[place];
    }

    /// Makes room for the actor to have that table, so that `set_ref` and `set_table` cannot fail.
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
    /// Gives a chunk of behaviours its number in the lane.
    std::uint32_t add_chunk(std::byte* chunk);

    /// Allocates an actor that is outside the tree and has no behaviours.
    Key allocate(Key serial) {
        if (free_.empty()) {
            find_free_slots();
        }
        const std::uint32_t slot = free_.back();
        free_.pop_back();
        records_[slot] = Record{serial << slot_bits};
        return serial << slot_bits | slot;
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

    /// Links the actor as its parent's last child. A parent of `no_slot` makes it a root.
    void link(std::uint32_t slot, std::uint32_t parent) {
        TreeLinks& links = tree_links_[slot];
        TROUPE_ASSERT(slot != parent && links.parent == no_slot && links.next == no_slot);
        TreeLinks& upper = above(parent);
        links.parent = parent;
        links.previous = upper.last_child;
        links.depth = parent == no_slot ? 0 : upper.depth + 1;
        (upper.last_child == no_slot ? upper.first_child : tree_links_[upper.last_child].next) =
            slot;
        upper.last_child = slot;
        if (links.first_child != no_slot) {
            update_depths(slot);
        }
    }
    void unlink(std::uint32_t slot) {
        TreeLinks& links = tree_links_[slot];
        TreeLinks& upper = above(links.parent);
        (links.previous == no_slot ? upper.first_child : tree_links_[links.previous].next) =
            links.next;
        (links.next == no_slot ? upper.last_child : tree_links_[links.next].previous) =
            links.previous;
        links.parent = links.next = links.previous = no_slot;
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
    void update_depths(std::uint32_t top);
    TreeLinks& above(std::uint32_t parent) { return tree_links_[parent == no_slot ? 0 : parent]; }

    detail::Directory directory_;
    RecordArray records_{directory_.records};
    base::GrowingArray<TreeLinks> tree_links_;
    /// Each of these arrays ends soon after the last slot that has needed it. No column is longer
    /// than the one before.
    base::GrowingArray<std::unique_ptr<Extras>> extras_;
    std::vector<std::unique_ptr<base::GrowingArray<BehaviourRef>>> columns_;
    std::vector<BehaviourRef*> column_starts_;
    std::vector<std::byte*> chunks_;
    /// By shape. Null for a table that no actor of this lane has had.
    std::vector<const Table*> tables_;
    std::vector<std::uint8_t> places_;
    /// The next slots to use, from the back.
    std::vector<std::uint32_t> free_;
    /// How many of each block's slots are free but not in `free_`.
    std::vector<std::uint32_t> waiting_;
    std::vector<std::uint32_t> roomy_blocks_;
};

}  // namespace troupe::core
