#pragma once

// Captures a world's state as plain data, for saves. restoration.hpp does the reverse. No lane may
// be running.

#include "core/access.hpp"
#include "core/clock.hpp"
#include "core/plans.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace troupe::core {

TROUPE_API const Clock& clock_of(const World& world);
TROUPE_API std::uint64_t seed_of(const World& world);

struct LaneState {
    std::string name;
    /// The serial numbers of the newest actor and the newest ticket.
    Key last_actor = 0;
    Key last_ticket = 0;
    /// How many serial numbers went to actors that a failed load discarded.
    Key discarded = 0;
    std::array<std::uint64_t, 4> random{};
};
TROUPE_API LaneState lane_state(const World& world, unsigned lane);

/// The actors that have that type, in the order in which they update.
TROUPE_API std::vector<Actor> update_order(const World& world, unsigned lane, const Type& type);

struct ActorState {
    Actor parent{};
    std::string name{};
    /// The actor's id is appended to its name.
    bool numbered = true;
    Tags tags{};
    bool suspended = false;
    /// The actor is dead, and the queue still holds messages that it sent to itself.
    bool has_own_messages = false;
};
/// For an actor that is alive or away, or whose `Destroyed` is still queued.
TROUPE_API ActorState state_of(Actor actor);

struct WireState {
    Actor target;
    const WirePlan* plan;
};
/// The actor's wires, and the tickets of its listeners, in order.
TROUPE_API std::vector<std::variant<WireState, Ticket>> links_of(Actor actor);

/// A timer or a listener.
struct TicketState {
    Ticket id{};
    /// The actor that the ticket delivers to.
    Actor owner{};
    /// A timer's sender, or the actor that is listened to.
    Actor other{};
    /// For a timer: the steps that are left, and its message.
    std::uint64_t steps = 0;
    AnyMessage message{};
    /// A listener's data. All three are null for a timer.
    const Type* type = nullptr;
    const meta::Method* method = nullptr;
    const meta::MessageDescription* hears = nullptr;
};
/// Oldest first.
TROUPE_API std::vector<TicketState> tickets_of(const World& world, unsigned lane);

/// An entry of a lane's queue. Its kind says which of `target`, `listener` and `tag` it has.
struct QueueEntry {
    EntryKind kind = EntryKind::self;
    Actor target{};
    Ticket listener{};
    std::string tag{};
    Actor sender{};
    /// May be empty.
    AnyMessage message{};
};
/// The entries that wait for a region, and then the queue.
TROUPE_API std::vector<QueueEntry> undelivered(const World& world, unsigned lane);

/// The bindings whose two actors exist, oldest first.
TROUPE_API std::vector<Binder> bindings_of(const World& world);
/// Waits for background work, and gives the posts and replies that are waiting, with their targets.
TROUPE_API std::vector<std::pair<Actor, AnyMessage>> await_posts(World& world);

}  // namespace troupe::core
