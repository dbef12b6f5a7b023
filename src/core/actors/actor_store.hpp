#pragma once

#include <troupe/ext/assert.hpp>

// A lane's actors, indexed by slot. There are three arrays: the records that a delivery reads (one
// cache line each), the tree links, and the extras that only some actors have. The arrays move as
// they grow, so do not hold a reference across a callback.

#include "base/growing_array.hpp"
#include "core/actor_batch.hpp"
#include "core/tree_hooks.hpp"

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace troupe::core {

enum class Life : std::uint8_t {
    free,
    alive,
    dying,    ///< Destroyed, but its behaviours have not stopped yet.
    ghost,    ///< Only its wires and listeners are left, until `Destroyed` has passed them.
    leaving,  ///< Its behaviours are stopping, after which it will be away.
    away,     ///< Its region has stored its behaviours, and the rest is unchanged. See `Dormancy`.
};

struct alignas(64) Record {
    static constexpr std::size_t near_count = 5;

    Key key = 0;
    const Table* table = nullptr;
    Life life = Life::free;
    bool linked = false;
    /// The actor is dead, but the queue still holds messages that it sent to itself while alive.
    bool has_own_messages = false;
    bool subsystem = false;
    /// A region has suspended the actor and its subtree.
    bool suspended = false;
    /// The actor is suspended, below a suspended actor, or away.
    bool dormant = false;
    /// The actor has had a timer, so its tickets must be checked when it becomes dormant or wakes.
    bool timed = false;
    /// The actor has been reported to the listeners of `ext::on_created`, if there were any.
    bool announced = false;
    std::array<Behaviour*, near_count> near{};

    /// Whether the actor is alive, or will be again.
    [[nodiscard]] bool exists() const { return life == Life::alive || life >= Life::leaving; }
};

static_assert(sizeof(Record) == 64, "a delivery should read one cache line");

struct Extras {
    std::string name;
    /// The actor's id is appended to its name.
    bool numbered = true;
    std::uint32_t first_ticket = no_slot;
    Tags tags;
    /// The behaviours that do not fit in the record.
    std::vector<Behaviour*> far;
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
    ActorStore();

    /// Null unless the actor still has its slot, alive or not.
    [[nodiscard]] Record* find(Key key) {
        const std::uint32_t slot = slot_of(key);
        return slot != 0 && records_[slot].key == key ? &records_[slot] : nullptr;
    }
    [[nodiscard]] Record* find_alive(Key key) {
        Record& record = records_[slot_of(key)];
        return record.key == key && record.life == Life::alive ? &record : nullptr;
    }
    [[nodiscard]] Record* find_existing(Key key) {
        Record& record = records_[slot_of(key)];
        return record.key == key && record.exists() ? &record : nullptr;
    }

    [[nodiscard]] Record& record(std::uint32_t slot) { return records_[slot]; }
    [[nodiscard]] std::uint32_t slots() const { return slots_; }
    [[nodiscard]] std::span<const TreeLinks> tree_links() const { return tree_links_; }
    [[nodiscard]] const Extras* find_extras(std::uint32_t slot) const {
        return extras_[slot].get();
    }
    Extras& extras(std::uint32_t slot);

    [[nodiscard]] Behaviour* behaviour(const Record& record, std::size_t place) const {
        return place < Record::near_count
                   ? record.near[place]
                   : extras_[slot_of(record.key)]->far[place - Record::near_count];
    }
    /// Null if the actor has no behaviour of that type, or of a type that extends it.
    [[nodiscard]] Behaviour* behaviour(const Record& record,
                                       const meta::BehaviourDescription& type) const {
        const int place = record.table->place(type);
        return place < 0 ? nullptr : behaviour(record, static_cast<std::size_t>(place));
    }
    void set_behaviours(std::uint32_t slot, const Table& table, std::span<Behaviour* const> all);

    /// Allocates an actor that is outside the tree and has no behaviours.
    Key allocate(Key serial, const Table& empty);
    void release(std::uint32_t slot);

    /// Links the actor as its parent's last child. A parent of `no_slot` makes it a root.
    void link(std::uint32_t slot, std::uint32_t parent);
    void unlink(std::uint32_t slot);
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
    [[nodiscard]] const char* validate_children(std::uint32_t parent, std::size_t& linked) const;
    [[nodiscard]] std::uint32_t following(std::uint32_t slot, std::uint32_t top) const;
    TreeLinks& above(std::uint32_t parent) { return tree_links_[parent == no_slot ? 0 : parent]; }

    base::GrowingArray<Record> records_;
    base::GrowingArray<TreeLinks> tree_links_;
    base::GrowingArray<std::unique_ptr<Extras>> extras_;
    std::vector<std::uint32_t> free_;
    std::uint32_t slots_ = 1;
};

}  // namespace troupe::core
