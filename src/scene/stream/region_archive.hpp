#pragma once

#include "stream/stowed_pieces.hpp"

namespace troupe::scene {

/// Stows the behaviours of a region's actors in the region's state, children first, and brings them
/// back. An actor is serialised and put away in the same step, so no change to it is missed. The
/// calls that take a count do one step's work while no lane runs, and return whether all is done.
class RegionArchive {
public:
    /// An archive may be made at any stage, since it only indexes the state.
    RegionArchive(World& world, Actor region, ext::StreamState& state)
        : world_{world}, region_{region}, state_{state} {}

    /// Makes the actors dormant, or wakes them.
    void suspend_all(bool suspended) const;
    bool stow(std::uint32_t count);
    bool bring_back(std::uint32_t count);

    /// Throws if what the actor has stowed could not be restored. Use it only in a trial world,
    /// while holding a `Deferral`.
    static void try_out(World& world, Actor holder);

private:
    struct Pieces;
    static constexpr std::uint32_t outside = ~0U;

    /// The region's living children, except those that it had before it loaded.
    [[nodiscard]] std::vector<Actor> tops() const;
    [[nodiscard]] bool is_inside(Actor actor) const;
    /// Returns the actors that have come back.
    std::vector<Actor> read_pieces(std::uint32_t count);

    World& world_;
    Actor region_;
    ext::StreamState& state_;
    /// Each is made on first use. `piece_of_` has each actor's piece, by index in
    /// `StreamState::cast`.
    std::optional<ActorIndex> index_;
    std::vector<std::uint32_t> piece_of_;
};

/// Destroys the actors that a stream has put away.
void destroy_stowed(const ext::StreamState& state);

}  // namespace troupe::scene
