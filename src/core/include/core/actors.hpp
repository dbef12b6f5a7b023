#pragma once

// Operations on actors for the other parts of Troupe, beyond <troupe/ext/actors.hpp>.

#include "core/access.hpp"
#include "core/catalog.hpp"

#include <troupe/ext/actors.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace troupe::core {

/// Throws `Error`, with the rule, if the text cannot be an actor's name.
TROUPE_API void check_name(std::string_view name);
/// The slow path of `living_behaviour`.
TROUPE_API Behaviour* look_up_living(Actor actor, const meta::BehaviourDescription& type);
/// Null if the actor is dead, or has no such behaviour. The caller must be able to touch its lane.
inline Behaviour* living_behaviour(Actor actor, const meta::BehaviourDescription& type) {
    Behaviour* found = nullptr;
    return detail::try_get(Access::anchor(actor), Access::key(actor), type.id, found) &&
                   Access::live(*found)
               ? found
               : look_up_living(actor, type);
}
/// Follows a path from the root, and finds an actor that is away too.
TROUPE_API Actor find_even_away(World& world, std::string_view path);
/// The path of an actor that is alive or away.
TROUPE_API std::string path_even_away(Actor actor);
/// Visits the actors of one lane, or of all, parents first. Those that are away are included.
TROUPE_API void each_actor(World& world, std::optional<unsigned> lane,
                           const std::function<void(Actor)>& visit);

/// The world that a handle belongs to. It is null for a null handle, once the world is gone, and
/// once a save has replaced the world's actors.
TROUPE_API World* world_of(Actor actor);
TROUPE_API World* world_of(Ticket ticket);
TROUPE_API bool is_subsystem(Actor actor);

/// Both lookups search a whole lane. The handle is dead if nothing has the id now, and null if the
/// id is impossible.
TROUPE_API Actor actor_with_id(const World& world, std::uint64_t id);
TROUPE_API Ticket ticket_with_id(const World& world, std::uint64_t id);
TROUPE_API std::uint64_t id_of(Ticket ticket);

/// Whether the behaviour has been made since its lane last settled.
TROUPE_API bool is_unstarted(const Behaviour& behaviour);
/// The actor must be alive.
TROUPE_API const Table& table_of(Actor actor);
/// Whether anything on a living actor receives that message, or may do so once it has started.
TROUPE_API bool takes(Actor actor, const meta::MessageDescription& type);

// The remaining functions are for regions and live reload, and need the lanes to be stopped.
// `Dormancy` explains the first four.

TROUPE_API void suspend(Actor top, bool suspended);
/// `spared` is sorted.
TROUPE_API void suspend_children(Actor parent, std::span<const Actor> spared, bool suspended);
TROUPE_API void put_away(Actor top);
TROUPE_API void bring_back(Actor actor, Actor home);

/// Frees a subtree that has not started, at once, with no callback and no `Destroyed`.
TROUPE_API void discard(Actor top);
/// Takes an actor's name away, so that a sibling can have it.
TROUPE_API void clear_name(Actor actor);
/// Puts these siblings first among their parent's children, in this order.
TROUPE_API void order_first(std::span<const Actor> siblings);
/// Removes the `leaving` behaviours, last first, and then adds the recipe's behaviours that the
/// actor lacks.
TROUPE_API void change_behaviours(Actor actor, std::span<const Type* const> leaving,
                                  const Recipe& recipe);
TROUPE_API void remove_wires(Actor actor);
TROUPE_API void remove_bindings(World& world, const std::set<Actor>& holders);

}  // namespace troupe::core
