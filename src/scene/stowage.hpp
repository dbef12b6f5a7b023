#pragma once

#include "core/engine.hpp"

#include <troupe/scene/detail/stream.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <map>

namespace troupe::detail {

/// Stows a region's actors in its state, and brings them back with new ids. They are first all
/// written down and frozen, and only then destroyed, so that none of them sees another die.
/// Each call does one step's work while no lane runs, and says whether that stage is over.
class Stowage {
public:
    /// It may be made at any stage, since it only indexes the state.
    Stowage(World& world, Actor region, StreamState& state);

    void list_children();
    bool stow(std::uint32_t count);
    bool destroy(std::uint32_t count);
    bool bring_back(std::uint32_t count);

    /// Throws if what the actor has stowed could not come back. Only for a world that is being
    /// tried, and is held from settling.
    static void try_out(World& world, Actor holder);

private:
    class Writer;
    class Reader;
    struct Pieces;
    static constexpr std::uint32_t outside = ~0U;

    bool destroy_pieces(std::uint32_t count);
    void try_pieces();
    std::uint32_t place_of(Actor actor);
    [[nodiscard]] bool is_stowed(Actor actor) const;
    void list(std::vector<Actor> actors);
    [[nodiscard]] std::vector<Actor> piece_at(Actor top, std::uint32_t count);

    World& world_;
    Actor region_;
    StreamState& state_;
    /// Places in the cast and among the tickets; and by place in the cast, the actor's piece.
    boost::unordered_flat_map<Actor, std::uint32_t, std::hash<Actor>> places_;
    std::map<std::pair<std::uint32_t, Key>, std::uint32_t> ticket_places_;
    std::vector<std::uint32_t> homes_;
};

}  // namespace troupe::detail
