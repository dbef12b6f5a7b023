#pragma once

#include "live/matching.hpp"
#include "live/sandbox.hpp"

#include <map>

namespace troupe::scene {

/// The differences between two `FlatScene`s. They are worked out from the files alone, on any
/// thread.
struct Revision {
    /// A property that the new files do not set, but whose value changes nevertheless.
    struct Fallback {
        Assignment assignment;
        /// If present, the old files did not set the property either, and this was its value. If
        /// the game has changed the value since, the game's value stays.
        std::optional<Value> was;
    };

    /// `refusals` receives a fault for each changed value that its behaviour rejects.
    Revision(std::shared_ptr<const FlatScene> from, std::shared_ptr<const FlatScene> to,
             Sandbox& sandbox, Faults& refusals);

    [[nodiscard]] bool empty() const { return !reshapes && changed.empty(); }
    /// These take a node of the new scene that has a match.
    [[nodiscard]] bool is_moved(std::uint32_t node) const;
    [[nodiscard]] bool is_renamed(std::uint32_t node) const;
    [[nodiscard]] bool changes_lane(std::uint32_t node) const;

    std::shared_ptr<const FlatScene> before;
    std::shared_ptr<const FlatScene> after;
    Matching matching;
    /// The matched nodes that differ, keyed by node of the new scene.
    std::map<std::uint32_t, std::vector<Fallback>> changed;
    /// By node of the new scene: the node is in a tree that has the same blueprints, parent and
    /// lane as before, and no path that leads out of it. Nothing need be done for such a node.
    std::vector<bool> settled;

    /// Whether any actor is added, removed, moved, renamed or put in another lane.
    bool reshapes = false;
    /// Whether every change can be validated on its actor alone.
    bool is_local = true;
};

/// Changes the actors of the old scene into those of the new scene, and returns the new list. The
/// world cannot be rolled back, so a change that it refuses is skipped with a warning. Nothing
/// starts or stops until the caller finishes the batch.
ActorList revise(World& world, core::ActorBatch& batch, const Revision& revision,
                 const ActorList& actor_list, Faults& faults);

/// Runs `action`, and turns any exception into a warning.
bool attempt_live(Faults& faults, const Place& place, const std::function<void()>& action);

}  // namespace troupe::scene
