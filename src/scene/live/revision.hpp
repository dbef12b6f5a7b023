#pragma once

#include "live/matching.hpp"
#include "live/sandbox.hpp"

#include <map>

namespace troupe::scene {

/// How one outline differs from another. It is worked out from the files alone, on any thread.
struct Revision {
    /// A property that the new files do not set, and whose value is another all the same.
    struct Fallback {
        Assignment assignment;
        /// Unless it is empty, the old files did not set it either, and this is what it came to.
        /// If the game has changed that, the game's value stays.
        std::optional<Value> was;
    };

    /// `refusals` gains the changed values that their behaviours do not take.
    Revision(std::shared_ptr<const FlatScene> from, std::shared_ptr<const FlatScene> to,
             Sandbox& sandbox, Faults& refusals);

    [[nodiscard]] bool empty() const { return !reshapes && changed.empty(); }
    /// For a node of the new outline that has a match.
    [[nodiscard]] bool is_moved(std::uint32_t node) const;
    [[nodiscard]] bool is_renamed(std::uint32_t node) const;
    [[nodiscard]] bool changes_lane(std::uint32_t node) const;

    std::shared_ptr<const FlatScene> before;
    std::shared_ptr<const FlatScene> after;
    Matching matching;
    /// By node of the new outline: the matched ones that differ.
    std::map<std::uint32_t, std::vector<Fallback>> changed;
    /// Actors come, go, move, or get other names or lanes.
    bool reshapes = false;
    /// Nothing has changed that one actor cannot be tried for by itself.
    bool is_local = true;
};

/// Changes the actors of the old outline into those of the new, and gives these. The world cannot
/// be put back, so what it refuses is left out, with a warning. Nothing starts or stops until the
/// caller finishes the assembly.
ActorList revise(World& world, core::SpawnBatch& batch, const Revision& revision,
                 const ActorList& cast, Faults& faults);

/// Runs `action`. What it throws becomes a warning.
bool attempt_live(Faults& faults, const Place& place, const std::function<void()>& action);

}  // namespace troupe::scene
