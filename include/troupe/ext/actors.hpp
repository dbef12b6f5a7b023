#pragma once

// Functions for actors whose types are known only by their descriptions. The caller must have
// access to the actor's lane, as for `Actor::get`.

#include <troupe/core/world.hpp>
#include <troupe/ext/fields.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::ext {

/// Whether the actor is alive, or will be alive again when its region reloads.
[[nodiscard]] inline bool exists(const Actor& actor) {
    return actor.alive() || actor.away();
}
/// Whether the actor's region is loading, unloading or unloaded.
[[nodiscard]] TROUPE_API bool is_dormant(Actor actor);
/// Whether a name ends in "#" and an id, which the world added to make it unique.
[[nodiscard]] TROUPE_API bool is_numbered(std::string_view name);

/// An actor's id is its lane's number times this, plus a count of the actors that the lane has
/// made.
inline constexpr std::uint64_t ids_per_lane = std::uint64_t{1} << (64 - detail::slot_bits);

/// A small number for indexing arrays, unique among the living actors of one lane. An index is
/// reused after its actor dies and may differ after a save, so it must never affect a result.
[[nodiscard]] TROUPE_API std::uint32_t index_of(Actor actor);
/// The name of a living actor's lane, as `SpawnOptions::lane` takes it.
[[nodiscard]] TROUPE_API std::string lane_name_of(Actor actor);
/// The number of the actor's ancestors.
[[nodiscard]] TROUPE_API std::uint32_t depth_of(Actor actor);
/// Whether `actor` is `top` or is below it. It is false if either is dead.
[[nodiscard]] TROUPE_API bool is_within(Actor actor, Actor top);
/// Returns the actor and its living descendants, parents first. If `descend` returns false for an
/// actor, that actor's descendants are left out.
[[nodiscard]] TROUPE_API std::vector<Actor> subtree_of(
    Actor top, const std::function<bool(Actor)>& descend = {});

/// The types of the actor's behaviours, in start order. Actors with the same types share one array,
/// which is valid until the world's types change.
[[nodiscard]] TROUPE_API std::span<const meta::BehaviourDescription* const> types_of(Actor actor);
/// A living actor's behaviour at that index of `types_of(actor)`.
[[nodiscard]] TROUPE_API Behaviour& behaviour_at(Actor actor, std::size_t place);
[[nodiscard]] TROUPE_API const meta::BehaviourDescription& type_of(const Behaviour& behaviour);

/// Every behaviour of that type, or of one that extends it, whose actor is not dormant: lane by
/// lane, and oldest actor first. There are none if the world lacks the type. No lane may be
/// running.
[[nodiscard]] TROUPE_API std::vector<Behaviour*> behaviours_of(
    World& world, const meta::BehaviourDescription& type);
template <class T>
[[nodiscard]] std::vector<T*> behaviours_of(World& world) {
    std::vector<T*> all;
    for (Behaviour* each : behaviours_of(world, description_of<T>())) {
        all.push_back(static_cast<T*>(each));
    }
    return all;
}

// Each of these functions does the same as the member template of the same name.

[[nodiscard]] TROUPE_API Behaviour* get(Actor actor, const meta::BehaviourDescription& type);
[[nodiscard]] TROUPE_API bool has(Actor actor, const meta::BehaviourDescription& type);
TROUPE_API Behaviour& add(Actor actor, const meta::BehaviourDescription& type);
TROUPE_API void remove(Actor actor, const meta::BehaviourDescription& type);
TROUPE_API Actor spawn(World& world, std::span<const meta::BehaviourDescription* const> types,
                       const SpawnOptions& options = {},
                       const std::function<void(Actor)>& prepare = {});
TROUPE_API Subsystem& subsystem(World& world, const meta::BehaviourDescription& type);
TROUPE_API bool call(Actor actor, AnyMessage& message);
TROUPE_API Ticket send_after(Actor actor, double seconds, AnyMessage message);
TROUPE_API void broadcast(World& world, const AnyMessage& message,
                          std::optional<std::string_view> tag = {});
/// Like `Behaviour::listen`. The message goes to the listener's `listens` method for that type. If
/// there is none, it goes to the listener's handler of that type, or else to the first method that
/// listens for an `AnyMessage`.
TROUPE_API Ticket listen(Behaviour& listener, Actor other, const meta::MessageDescription& message);

}  // namespace troupe::ext
