#pragma once

// The tail of a lane's queue. Sending is inline while the tail has room, because it then takes only
// a few stores.

#include <troupe/core/detail/forward.hpp>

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
struct alignas(8) EntryHeader {
    std::uint16_t type;
    /// The size of the whole entry.
    std::uint16_t bytes;
    /// The distance in bytes from the envelope to its message, or 0 if it has no message.
    std::uint8_t offset;
    EntryKind kind : 5;
    bool needs_destroy : 1;
    Cause cause : 2;
    std::uint16_t sender_lane;
};

struct Envelope : EntryHeader {
    Key target;
    Key sender;

    [[nodiscard]] Address from() const { return {sender, sender_lane}; }
    [[nodiscard]] void* message() { return reinterpret_cast<std::byte*>(this) + offset; }
};

struct Mailbox {
    Envelope* end = nullptr;
    /// Null whenever sending needs more than space in the queue: with several lanes, during a
    /// trace, on a client, or once the world is gone.
    Envelope* limit = nullptr;
    std::size_t pushed = 0;
    /// The lane's pointer to the running behaviour, and the offset of the actor's key in a
    /// behaviour.
    Behaviour* const* running = nullptr;
    std::ptrdiff_t key_offset = 0;
};

/// The target of a lane's handles. An anchor outlives its lane, so that no handle dangles.
struct Anchor {
    /// Null once the world is gone, or a save has replaced its actors.
    core::Lane* lane = nullptr;
    Mailbox* mailbox = nullptr;
    std::uint32_t number = 0;
    /// Higher for anchors that were made later.
    std::uint32_t age = 0;
};

/// Returns the address at which to construct the message, or null if the fast path is closed.
template <class M>
void* try_enqueue(const Anchor* anchor, Key target, EntryKind kind, std::uint32_t type) {
    constexpr std::size_t word = alignof(Envelope);
    constexpr std::size_t bytes = sizeof(Envelope) + ((sizeof(M) + word - 1) / word * word);
    if (alignof(M) > word || anchor == nullptr) {
        return nullptr;
    }
    Mailbox& box = *anchor->mailbox;
    auto* const place = reinterpret_cast<std::byte*>(box.end);
    if (reinterpret_cast<std::uintptr_t>(place) + bytes >
        reinterpret_cast<std::uintptr_t>(box.limit)) [[unlikely]] {
        return nullptr;
    }
    const auto* sender = reinterpret_cast<const std::byte*>(*box.running);
    TROUPE_PREFETCH_TO_WRITE(place + 1024);
    box.end = reinterpret_cast<Envelope*>(place + bytes);
    ++box.pushed;
    new (place) Envelope{
        EntryHeader{static_cast<std::uint16_t>(type), bytes, sizeof(Envelope), kind,
                    !std::is_trivially_destructible_v<M>, Cause::unknown, 0},
        target, sender == nullptr ? 0 : *reinterpret_cast<const Key*>(sender + box.key_offset)};
    return place + sizeof(Envelope);
}

}  // namespace troupe::detail
