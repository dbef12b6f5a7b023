#pragma once

// A lane's timers and listeners. Each belongs to the actor that it delivers to, and is on that
// actor's linked list, so that a death frees them all at once. A timer for another lane's actor
// stays in the lane that set it, and is on no list.

#include "messaging/links.hpp"
#include "messaging/tracer.hpp"

#include <deque>
#include <functional>
#include <vector>

namespace troupe::core {

struct TicketEntry {
    Key key = 0;
    /// The lane is invalid until `assign` is called.
    Address owner{0, ~0U};
    /// A timer's sender, or the actor that is listened to.
    Address other{};
    std::uint32_t next = no_slot;
    std::uint32_t previous = no_slot;

    /// A timer's data. While the owner is dormant, the timer is `paused` and `due` is the number of
    /// ticks left.
    std::uint64_t due = 0;
    bool paused = false;
    Cause cause = Cause::unknown;
    AnyMessage message{};
    std::unique_ptr<Origin> origin{};

    /// A listener's data. A listener has a link for as long as `other` has its slot.
    const Type* type = nullptr;
    const meta::Method* method = nullptr;
    const meta::MessageDescription* hears = nullptr;
    Links::List::iterator link{};
    bool has_link = false;
};

class Tickets {
public:
    explicit Tickets(Lane& lane);

    /// The reference is valid until the ticket is cancelled.
    TicketEntry& issue(Address owner, Address other);
    /// `issue` in two steps, for loading a save, whose fields hold tickets before their owners
    /// exist.
    TicketEntry& reserve(Key serial);
    void assign(TicketEntry& reserved, Address owner, Address other);
    /// Links a listener to its source, whose lane must be accessible to the caller. If the source
    /// has died, the listener receives `Destroyed` or ends.
    void connect(Key listener);
    /// Makes the entry a timer that is due at that tick.
    void schedule(TicketEntry& ticket_entry, std::uint64_t due);
    /// Pauses or resumes an actor's timers.
    void pause_all(std::uint32_t owner, bool paused);
    /// Brings each running timer that `chosen` accepts one tick nearer.
    void hasten(const std::function<bool(const TicketEntry&)>& chosen);
    /// The next timer that is due, earliest and then oldest first; 0 when there is none.
    Key pop_due(std::uint64_t tick);

    [[nodiscard]] TicketEntry* find(Key key);
    void cancel(Key key);
    /// Cancels all of an actor's tickets or, with `only`, just the listeners of that behaviour.
    void cancel_all(std::uint32_t owner, const Type* only = nullptr);

    /// Cancels the tickets that are newer than `serial`, and makes that the last serial number.
    void cancel_after(Key serial);

    /// Oldest first.
    [[nodiscard]] std::vector<const TicketEntry*> all() const;
    [[nodiscard]] std::vector<const TicketEntry*> all_of(std::uint32_t owner) const;
    [[nodiscard]] Key& last_serial() { return last_serial_; }
    /// The serial number of the newest ticket that a `SideEffectGuard` has cancelled.
    [[nodiscard]] Key& last_temporary() { return last_temporary_; }

private:
    /// Due tick and key.
    using HeapEntry = std::pair<std::uint64_t, Key>;

    void disconnect(const TicketEntry& listener);
    [[nodiscard]] bool is_stale(HeapEntry heap_entry);
    void drop_stale_timers();

    Lane& lane_;
    ActorStore& actors_;
    std::deque<TicketEntry> ticket_entries_;
    std::vector<std::uint32_t> free_;
    /// A heap, in which cancelled and paused timers linger.
    std::vector<HeapEntry> timer_heap_;
    Key last_serial_ = 0;
    Key last_temporary_ = first_temporary_serial;
};

/// Implements `Actor::send_after`, for a handle that has a world.
Ticket set_timer(Actor target, Address sender, double seconds, AnyMessage message);

}  // namespace troupe::core
