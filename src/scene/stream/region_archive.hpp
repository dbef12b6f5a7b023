#pragma once

#include "stream/stowed_pieces.hpp"

namespace troupe::scene {

/// Stows the behaviours of a region's actors in its state, children first, and brings them back.
/// An actor is written down and put away in one step, so nothing that happens to it is missed.
/// The calls that take a count do one step's work while no lane runs, and say whether all is done.
class RegionArchive {
public:
    /// It may be made at any stage, since it only indexes the state.
    RegionArchive(World& world, Actor region, ext::StreamState& state)
        : world_{world}, region_{region}, state_{state} {}

    /// Makes the actors dormant, or wakes them.
    void suspend_all(bool suspended) const;
    bool stow(std::uint32_t count);
    bool bring_back(std::uint32_t count);

    /// Throws if what the actor has stowed could not come back. Only for a world that is being
    /// tried, and is held from settling.
    static void try_out(World& world, Actor holder);

private:
    struct Pieces;
    static constexpr std::uint32_t outside = ~0U;

    /// The region's living children, apart from those that it had before.
    [[nodiscard]] std::vector<Actor> tops() const;
    [[nodiscard]] bool is_inside(Actor actor) const;
    /// Gives the actors that have come back.
    std::vector<Actor> read_pieces(std::uint32_t count);

    World& world_;
    Actor region_;
    ext::StreamState& state_;
    /// Each is made on first use. The second has, by place in the cast, the actor's piece.
    std::optional<ActorIndex> index_;
    std::vector<std::uint32_t> homes_;
};

/// Destroys the actors that a stream has put away.
void destroy_stowed(const ext::StreamState& state);

}  // namespace troupe::scene
