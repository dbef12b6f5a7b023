#pragma once

// Restores actors, for saves and for regions. Actors are first made without behaviours, so that any
// field can refer to any of them. They then get their behaviours and fields under a
// `SideEffectGuard`. They start, with `restored()` true, when the caller's `Deferral` ends.
//
// No lane may be running. The functions throw `Error` for a state that no world could have held.

#include "core/capture.hpp"

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::core {

/// Leaves one empty lane, and resets the subsystems to their defaults. Every earlier handle becomes
/// dead.
TROUPE_API void clear_world(World& world);

/// Sets the clock and the seed, but not the lanes' random streams.
TROUPE_API void restore_clock(World& world, const Clock& clock, std::uint64_t seed);
/// Makes the lane if it is new, and gives its number.
TROUPE_API unsigned restore_lane(World& world, const LaneState& state);
/// Starts every lane's random stream afresh.
TROUPE_API void reseed(World& world, std::uint64_t seed);

/// An actor's or a ticket's id, taken apart.
struct Id {
    unsigned lane = 0;
    Key serial = 0;
};
/// Empty if nothing in this world can have the id.
TROUPE_API std::optional<Id> split_id(const World& world, std::uint64_t id);
/// Permanently dead handles with that id.
TROUPE_API Actor dead_actor(const World& world, Id id);
TROUPE_API Ticket dead_ticket(const World& world, Id id);

/// Makes an actor with the state's parent, name and tags, and no behaviours. With a serial number
/// of 0 it gets a new id.
TROUPE_API Actor restore_bare(World& world, Id id, const ActorState& state);
/// Makes an actor that has died, and whose `Destroyed` has yet to pass its links.
TROUPE_API Actor restore_ghost(World& world, Id id, bool has_own_messages);
TROUPE_API void restore_behaviours(Actor bare, std::span<const Type* const> types);
/// Calls `fill` to write the subsystem's fields before it starts. A subsystem that is running and
/// has state is stopped first.
TROUPE_API void restore_subsystem(World& world, const Type& type,
                                  const std::function<void(Subsystem&)>& fill);
/// Sets the order in which a type's behaviours update. An empty list selects the order of the
/// actors' ids.
TROUPE_API void restore_order(World& world, unsigned lane, const Type& type,
                              const std::vector<Actor>& order);

/// Makes a ticket that fields can hold before its owner exists. With a serial number of 0 it gets a
/// new id.
TROUPE_API Ticket reserve_ticket(World& world, Id id);
/// Whether a reserved ticket has not been cancelled since.
TROUPE_API bool is_reserved(Ticket ticket);
/// Makes a reserved ticket a timer, or a listener that has no link yet.
TROUPE_API void restore_ticket(TicketState state);
/// Appends a listener to the actor's links. Returns false unless the listener listens to that actor
/// and has no link yet.
TROUPE_API bool restore_link(Actor actor, Ticket listener);
/// Links a listener as `Behaviour::listen` does. If the source has died, the listener receives
/// `Destroyed` or ends.
TROUPE_API void connect_listener(Ticket listener);

TROUPE_API void restore_wire(Actor holder, Actor target, const WirePlan& plan);
/// If `has_copied` is true, the binding waits for the end of the step. Otherwise it copies like a
/// new binding.
TROUPE_API void restore_binding(World& world, Binder binder, bool has_copied);
/// Gives false if the entry cannot be in that lane's queue.
TROUPE_API bool restore_entry(World& world, unsigned lane, const QueueEntry& entry);

/// Reports a save's actors to the hooks, and then undoes what the listeners did to the subsystems'
/// fields, since the save already accounts for those actors. Call it under a `SideEffectGuard`.
TROUPE_API void announce_restored(World& world);

/// Keeps the subsystems' state of the player's devices while a save replaces everything else.
class TROUPE_API DeviceState {
public:
    explicit DeviceState(World& world);
    void restore() const;

private:
    struct Kept {
        const meta::Field* field;
        Value value;
    };

    Engine& engine_;
    std::vector<Kept> values_;
};

/// While the guard exists, writing a field has no side effects. Anything that setters send, spawn,
/// schedule or draw at random is undone.
class TROUPE_API SideEffectGuard {
public:
    explicit SideEffectGuard(World& world);
    SideEffectGuard(const SideEffectGuard&) = delete;
    SideEffectGuard& operator=(const SideEffectGuard&) = delete;
    ~SideEffectGuard();

private:
    struct Before {
        Lane* lane;
        Key last_actor;
        Key last_ticket;
        Random random;
    };

    std::vector<Before> lanes_;
};

}  // namespace troupe::core
