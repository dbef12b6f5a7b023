#pragma once

// How inline code finds a behaviour from a handle, and a handle from a behaviour. The lane owns the
// arrays, and docs/architecture.md has a diagram of them.

#include <troupe/core/detail/forward.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace troupe::detail {

constexpr std::uint32_t slot_of(Key key) {
    return static_cast<std::uint32_t>(key & ((Key{1} << slot_bits) - 1));
}

template <class T>
T load_shared(const T& place, std::memory_order order) {
    return std::atomic_ref{const_cast<T&>(place)}.load(order);
}

enum class Life : std::uint8_t {
    free,
    alive,
    dying,    ///< Destroyed, but its behaviours have not stopped yet.
    ghost,    ///< Only its wires and listeners are left, until `Destroyed` has passed them.
    leaving,  ///< Its behaviours are stopping, after which it will be away.
    away,     ///< Its region has stored its behaviours, and the rest is unchanged.
};

/// All that a delivery must know of an actor, in one word. The word is always written whole, since
/// a wide read just after a narrow write stalls.
class Record {
public:
    static constexpr unsigned shape_bits = 15;

    enum Flag : std::uint16_t {
        /// The actor has had a wire, a listener or a probe.
        linked = 1U << 3U,
        /// The actor is suspended, below a suspended actor, or away.
        dormant = 1U << 4U,
        /// A region has suspended the actor and its subtree.
        suspended = 1U << 5U,
        /// The actor is dead, but the queue still holds messages that it sent to itself while
        /// alive.
        has_own_messages = 1U << 6U,
        /// The actor has had a timer, so its tickets must be checked when it becomes dormant or
        /// wakes.
        timed = 1U << 7U,
        /// The actor has been reported to the listeners of `ext::on_created`, if there were any.
        announced = 1U << 8U,
    };

    Record() = default;
    /// A living actor.
    explicit Record(Key key, std::uint64_t shape = 0)
        : bits_{high(key) | shape << shape_shift | static_cast<std::uint64_t>(Life::alive)} {}

    [[nodiscard]] bool is_of(Key key) const { return serial_of(bits_ ^ key) == 0; }
    [[nodiscard]] Key key(std::uint32_t slot) const { return high(bits_) | slot; }
    /// The same, for a thread that is not running the lane.
    [[nodiscard]] Key shared_key(std::uint32_t slot) const {
        return high(load_shared(bits_, std::memory_order_relaxed)) | slot;
    }
    [[nodiscard]] Key serial() const { return serial_of(bits_); }

    [[nodiscard]] Life life() const { return static_cast<Life>(bits_ & life_mask); }
    void set_life(Life life) { store((bits_ & ~life_mask) | static_cast<std::uint64_t>(life)); }
    /// Whether the actor is alive, or will be again.
    [[nodiscard]] bool exists() const { return life() == Life::alive || life() >= Life::leaving; }

    [[nodiscard]] bool is(Flag flag) const { return (bits_ & flag) != 0; }
    void set(Flag flag, bool on) { store((bits_ & ~std::uint64_t{flag}) | (on ? flag : 0)); }

    /// The number of the actor's list of behaviours.
    [[nodiscard]] std::uint32_t shape() const { return slot_of(bits_) >> shape_shift; }
    void set_shape(std::uint64_t shape) {
        store(high(bits_) | shape << shape_shift | (bits_ & ((1U << shape_shift) - 1)));
    }

    /// Whether that key's actor is alive and awake, with that shape and no links.
    [[nodiscard]] bool is_plain(Key key, std::uint64_t shape) const {
        constexpr std::uint64_t ignored = suspended | has_own_messages | timed | announced;
        return (bits_ & ~ignored) == Record{key, shape}.bits_;
    }

    /// Whether that key's actor is alive and awake.
    [[nodiscard]] bool is_active(Key key) const {
        constexpr std::uint64_t tested = (~std::uint64_t{0} << slot_bits) | dormant | life_mask;
        return (bits_ & tested) == Record{key}.bits_;
    }

private:
    static constexpr std::uint64_t life_mask = 7;
    static constexpr unsigned shape_shift = slot_bits - shape_bits;

    void store(std::uint64_t bits) {
        std::atomic_ref{bits_}.store(bits, std::memory_order_relaxed);
    }
    /// The serial number lies where it does in a key.
    static Key high(Key key) { return serial_of(key) << slot_bits; }

    std::uint64_t bits_ = 0;
};

/// A behaviour's address in 32 bits: the number of its chunk, and then its offset in words.
using BehaviourRef = std::uint32_t;
inline constexpr unsigned offset_bits = 14;
inline constexpr std::size_t word_bytes = 8;

inline Behaviour* behaviour_at(std::byte* chunk, std::size_t offset) {
    return reinterpret_cast<Behaviour*>(chunk + (offset * word_bytes));
}

constexpr BehaviourRef make_ref(std::uint32_t chunk, std::uint32_t offset) {
    return chunk << offset_bits | offset;
}

inline Behaviour* resolve(std::byte* const* chunks, BehaviourRef ref) {
    return behaviour_at(chunks[ref >> offset_bits], ref & ((1U << offset_bits) - 1));
}

inline constexpr std::uint32_t no_slot = ~0U;

/// An actor's place in its lane's tree, as slots. A destroyed actor keeps its place until its
/// behaviours are gone, and children go before their parents.
struct TreeLinks {
    /// The depth of an actor that is at least this deep is kept in `ActorStore`.
    static constexpr std::uint32_t deep = 255;

    std::uint32_t parent = no_slot;
    std::uint32_t first_child = no_slot;
    std::uint32_t next = no_slot;
    /// The previous sibling. A first child's is its parent's last child.
    std::uint32_t previous : slot_bits = 0;
    std::uint32_t depth : 32 - slot_bits = 0;
};

struct Mailbox;

struct Directory {
    /// The one thread that may use the mailbox and the arrays now. Null if there is none.
    std::atomic<const void*> owner = nullptr;
    Mailbox* mailbox = nullptr;
    /// By slot. An array that has been outgrown is kept, so any thread may look up a living
    /// behaviour's own actor.
    const Record* records = nullptr;
    const TreeLinks* tree = nullptr;
    std::byte* const* chunks = nullptr;
    /// Each description's id has a row, by shape. An entry is the column that holds the behaviours
    /// of that type, by slot, or null if the shape has none.
    const BehaviourRef* const* columns = nullptr;
    std::size_t row_length = 0;
    /// The number of rows, or 0 while the caller might be acting for another lane.
    std::uint32_t readable_types = 0;
    std::uint32_t slots = 0;

    /// The spatial part's data for the lane, or null.
    void* space = nullptr;
};

/// The start of each chunk of behaviours. It never changes, so any thread may read it.
struct ChunkHeader {
    const Directory* directory = nullptr;
    /// Where the lane keeps the anchor of these behaviours' actors.
    Anchor* const* anchor = nullptr;
    World* world = nullptr;
    /// The type's index in its world's catalog.
    std::uint16_t type = 0;
    /// The chunk's index in its pool, and its number in the lane.
    std::uint32_t index = 0;
    std::uint32_t number = 0;
};

/// The target of a lane's handles. An anchor outlives its lane, so that no handle dangles.
struct Anchor {
    /// Never null. Where no inline path may be used, it is a directory with no owner.
    const Directory* directory = nullptr;
    /// Null once the world is gone, or a save has replaced its actors.
    core::Lane* lane = nullptr;
    std::uint32_t number = 0;
    /// Higher for anchors that were made later.
    std::uint32_t age = 0;
};

inline bool is_open(const Anchor* anchor) {
    return anchor != nullptr &&
           anchor->directory->owner.load(std::memory_order_relaxed) == TROUPE_THIS_THREAD();
}

inline constexpr std::uint32_t unknown_id = ~0U;

/// The id of `T`'s description, once a slow path has noted it. It saves two dependent loads.
template <class T>
TROUPE_PER_LIBRARY constinit inline std::atomic<std::uint32_t> known_id = unknown_id;

template <class T>
const auto& noting_id(const auto& description) {
    if (known_id<T>.load(std::memory_order_relaxed) == unknown_id) {
        known_id<T>.store(description.id, std::memory_order_relaxed);
    }
    return description;
}

/// Returns false if the actor lacks the behaviour, or if the library must look.
[[TROUPE_ALWAYS_INLINE]] inline bool try_get(const Anchor* anchor, Key key, std::uint32_t type,
                                             Behaviour*& found) {
    if (!is_open(anchor) || type >= anchor->directory->readable_types) [[unlikely]] {
        return false;
    }
    const Directory& lane = *anchor->directory;
    const Record record = lane.records[slot_of(key)];
    const BehaviourRef* const* const row = lane.columns + (type * lane.row_length);
    const BehaviourRef* const column = row[record.shape()];
    if (!record.is_of(key) || record.is(Record::dormant) || column == nullptr) [[unlikely]] {
        return false;
    }
    found = resolve(lane.chunks, column[slot_of(key)]);
    // An update that gets a sibling usually goes on to the next actors' siblings of that type.
    TROUPE_PREFETCH(reinterpret_cast<const std::byte*>(found) + 768);
    return true;
}

}  // namespace troupe::detail
