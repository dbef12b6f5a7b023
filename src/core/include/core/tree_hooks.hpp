#pragma once

#include <troupe/ext/worlds.hpp>

// How the spatial part follows the tree of actors.

#include "core/access.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace troupe::core {

/// The directory lasts as long as the lane.
TROUPE_API const detail::Directory& directory_of(const Anchor& lane);
/// A lane's tree, by slot. The span is good until an actor is next made.
inline std::span<const TreeLinks> tree_links(const detail::Directory& lane) {
    return {lane.tree, lane.slots};
}
inline std::span<const TreeLinks> tree_links(const Anchor& lane) {
    return tree_links(directory_of(lane));
}
TROUPE_API Actor actor_in_slot(const Anchor& lane, std::uint32_t slot);

/// Stores a pointer in the lane's `Directory`, where a behaviour of the lane can find it at once.
TROUPE_API void set_space(const Anchor& lane, void* space);
/// The anchor lasts as long as the lane.
TROUPE_API Anchor& lane_anchor(const World& world, std::uint32_t number);
/// Whether the world's lanes are running side by side.
TROUPE_API bool runs_parallel(const Anchor& lane);
/// Whether the lanes are running in parallel and the caller is running a different lane. The caller
/// may then read only this lane's snapshot.
TROUPE_API bool is_hidden(const Anchor& lane);
/// The actor must be alive. Throws `Error` if the caller acts for a different lane.
TROUPE_API void require_own_lane(Actor actor, std::string_view action, std::string_view advice);
TROUPE_API std::uint32_t published_parent(const Anchor& lane, std::uint32_t slot);

/// Fills `slots` with the living actors that have a tag, in no order. Returns false instead if
/// there may be more than `most`.
TROUPE_API bool few_tagged(const Anchor& lane, std::string_view tag, std::size_t most,
                           std::vector<std::uint32_t>& slots);

/// The slot of the actor whose parallel update this thread is running.
TROUPE_API std::uint32_t updating_slot();
/// Throws the error for a parallel update that reads more than it declared.
[[noreturn]] TROUPE_API void refuse_undeclared_read(std::string_view what);
/// Runs jobs that neither throw nor call the world, on `threads_for` threads, and waits for them.
TROUPE_API void run_jobs(const Anchor& lane, std::uint32_t count,
                         const std::function<void(std::uint32_t)>& job);
TROUPE_API unsigned threads_for(const Anchor& lane);

/// Whether the actor is alive, or its behaviours have not finished stopping.
TROUPE_API bool is_readable(Actor actor);

class TROUPE_API TreeListener {
public:
    virtual ~TreeListener() = default;

    /// Siblings are in the tree, and have no behaviours yet. Their slots may have belonged to other
    /// actors. An actor that returns from being away has children that have not returned yet.
    virtual void created(unsigned lane, std::span<const std::uint32_t> slots,
                         std::uint32_t parent) = 0;
    /// A behaviour has left a live actor. It stops, and is destroyed, later.
    virtual void removed(const Behaviour& behaviour) = 0;
    /// The actor is about to get that parent. Throwing `Error` refuses the move.
    virtual void reparenting(Actor actor, Actor parent, bool keep_world) = 0;
    /// The subtree has moved in `tree_links`.
    virtual void reparented(Actor actor) = 0;
    /// The world has gained a lane, or lost its last ones. No lane is running.
    virtual void lanes_changed() = 0;

    /// Lanes call the remaining methods in parallel. `begin_step` comes before each step's inputs.
    virtual void begin_step(unsigned lane) = 0;
    /// Called before the lanes run, in a world that has several lanes.
    virtual void publish(unsigned lane) = 0;
    /// Called before the physics phase and after the late phase.
    virtual void propagate(unsigned lane) = 0;

    /// Parallel work that may read that much is about to begin or, with no argument, has ended.
    virtual void freeze(unsigned lane, std::optional<Reads> reads) = 0;

    /// For `TROUPE_VALIDATE`, after a step.
    [[nodiscard]] virtual const char* validate(unsigned lane) = 0;
};

/// The listener must last until the world's actors are gone, as a subsystem does.
TROUPE_API void add_tree_listener(World& world, TreeListener& listener);

}  // namespace troupe::core
