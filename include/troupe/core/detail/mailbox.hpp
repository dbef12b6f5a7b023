#pragma once

// The end of a lane's queue. Sending is inline while it has room, as that is a few stores.

#include <troupe/core/detail/forward.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

namespace troupe::ext {

/// What set a message off, on a client of a shared world. Elsewhere it is always `unknown`.
enum class Cause : std::uint8_t { unknown, this_peer, host };

}  // namespace troupe::ext

namespace troupe::detail {

using ext::Cause;

/// An actor or a ticket, within one world. A key of 0 is none.
struct Address {
    Key key = 0;
    std::uint32_t lane = 0;

    bool operator==(const Address&) const = default;
};

/// What to do with a queued entry. The first three are the values of `Route`, and saves hold the
/// names.
enum class EntryKind : std::uint8_t {
    self,
    up,
    down,
    everyone,
    tagged,    ///< The target is a tag's number in `Engine::tag_names`.
    listener,  ///< The target of these three is a ticket.
    timer,
    release,    ///< The listener's source is gone, and all that it sent has arrived.
    death,      ///< The target was destroyed here: its later messages to itself are not heard.
    last_word,  ///< `Destroyed`, after which the target's slot is free.
};

/// All of an envelope but its actors. It is written and compared as one word.
struct alignas(8) EntryHeader {
    std::uint16_t type;
    /// Of the whole entry.
    std::uint16_t bytes;
    /// From the envelope to its message; 0 if it has none.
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
    /// Null whenever sending takes more than a place in the queue: with several lanes, in a trace,
    /// on a client, or for a world that is gone.
    Envelope* limit = nullptr;
    std::size_t pushed = 0;
    /// Where the lane keeps the behaviour that is running, and where in that its actor's key is.
    Behaviour* const* running = nullptr;
    std::ptrdiff_t key_offset = 0;
};

/// What handles point to. It outlives its lane, so that no handle dangles.
struct Anchor {
    /// Null once the world is gone, or a save has replaced its actors.
    core::Lane* lane = nullptr;
    Mailbox* mailbox = nullptr;
    std::uint32_t number = 0;
    /// A later anchor has a higher one.
    std::uint32_t age = 0;
};

/// Gives where to construct the message, or null if this way is closed.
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
