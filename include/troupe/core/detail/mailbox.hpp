#pragma once

// The tail of a lane's queue. Sending is inline while the tail has room, because it then takes only
// a few stores.
//
// The queue holds runs. A run is an envelope and its message, followed by a target and a message
// for each further entry of the same type, kind and sender.

#include <troupe/core/detail/directory.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace troupe::ext {

/// What caused a message, on a client of a shared world. In other worlds it is always `unknown`.
enum class Cause : std::uint8_t { unknown, this_peer, host };

}  // namespace troupe::ext

namespace troupe::detail {

using ext::Cause;

/// Identifies an actor or a ticket within one world. A key of 0 means none.
struct Address {
    Key key = 0;
    std::uint32_t lane = 0;

    bool operator==(const Address&) const = default;
};

/// What to do with a queued entry. The first three values match `Route`. Saves store the
/// enumerators' names.
enum class EntryKind : std::uint8_t {
    self,
    up,
    down,
    everyone,
    tagged,    ///< The target is a tag's number in `Engine::tag_names`.
    listener,  ///< For `listener`, `timer` and `release`, the target is a ticket.
    timer,
    release,    ///< The listener's source is gone, and all that it sent has arrived.
    death,      ///< The target died at this point, so its later messages to itself are dropped.
    last_word,  ///< `Destroyed`, after which the target's slot is free.
};

/// The part of an envelope before its actors. It is written and compared as one word.
struct RunHeader {
    static constexpr std::uint64_t most_following = 511;

    /// The number of entries after the first. It must be in the lowest bits.
    std::uint64_t following : 9;
    std::uint64_t type : 16;
    /// The size of the envelope and the first message.
    std::uint64_t words : 12;
    /// The distance in words from the envelope to its message, or 0 if it has no message.
    std::uint64_t offset : 4;
    /// An `EntryKind` and a `Cause`.
    std::uint64_t kind : 4;
    std::uint64_t cause : 2;
    std::uint64_t needs_destroy : 1;
    std::uint64_t sender_lane : 16;
};

struct Envelope {
    RunHeader header;
    Key sender;
    Key target;

    /// Counts one more entry in the run, if it has room and that header and sender are its own.
    bool extend(RunHeader wanted, Key wanted_sender) {
        const auto word = std::bit_cast<std::uint64_t>(header);
        if (word - std::bit_cast<std::uint64_t>(wanted) >= RunHeader::most_following ||
            sender != wanted_sender) {
            return false;
        }
        header = std::bit_cast<RunHeader>(word + 1);
        return true;
    }
    [[nodiscard]] void* message() {
        return reinterpret_cast<std::byte*>(this) + (header.offset * word_bytes);
    }
};

/// The size of an entry that follows another in its run.
template <class M>
inline constexpr std::size_t entry_bytes =
    sizeof(Key) + ((sizeof(M) + word_bytes - 1) / word_bytes * word_bytes);

struct Mailbox {
    std::byte* end = nullptr;
    /// Null whenever sending needs more than space in the queue, as during a trace.
    std::byte* limit = nullptr;
    /// The run that ends at `end`, or one that no message matches.
    Envelope* run = nullptr;
    std::size_t pushed = 0;
    /// The lane's pointer to the running behaviour, and where a behaviour keeps its actor's slot.
    Behaviour* const* running = nullptr;
    std::ptrdiff_t slot_offset = 0;
    /// The running behaviour may belong to another lane.
    bool shared = false;
};

/// Returns the address at which to construct the message, or null if the fast path is closed.
template <class M>
[[TROUPE_ALWAYS_INLINE]] inline void* try_enqueue(const Anchor* anchor, Key target,
                                                  EntryKind kind) {
    constexpr std::size_t first_bytes = entry_bytes<M> + offsetof(Envelope, target);
    const std::uint32_t type = known_id<M>.load(std::memory_order_relaxed);
    if (alignof(M) > word_bytes || type > UINT16_MAX || !is_open(anchor)) [[unlikely]] {
        return nullptr;
    }
    Mailbox& box = *anchor->directory->mailbox;
    std::byte* place = box.end;
    if (reinterpret_cast<std::uintptr_t>(place) + first_bytes >
        reinterpret_cast<std::uintptr_t>(box.limit)) [[unlikely]] {
        return nullptr;
    }
    RunHeader header{0,
                     type,
                     first_bytes / word_bytes,
                     sizeof(Envelope) / word_bytes,
                     static_cast<std::uint64_t>(kind),
                     0,
                     !std::is_trivially_destructible_v<M>,
                     0};
    Key sender = 0;
    if (const auto* running = reinterpret_cast<const std::byte*>(*box.running)) {
        if (box.shared) [[unlikely]] {
            return nullptr;
        }
        const std::uint32_t slot =
            slot_of(*reinterpret_cast<const std::uint32_t*>(running + box.slot_offset));
        sender = anchor->directory->records[slot].key(slot);
        header.sender_lane = anchor->number;
    }
    TROUPE_PREFETCH_TO_WRITE(place + 1024);
    if (box.run->extend(header, sender)) {
        new (place) Key{target};
    } else {
        box.run = new (place) Envelope{header, sender, target};
        place += offsetof(Envelope, target);
    }
    box.end = place + entry_bytes<M>;
    ++box.pushed;
    return place + sizeof(Key);
}

}  // namespace troupe::detail
