#pragma once

// Between a region's actors and the text that it keeps of them while they are away.

#include "scene/decoder.hpp"
#include "scene/encoder.hpp"

#include <troupe/scene/detail/stream.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace troupe::detail {

/// Finds an actor's or a ticket's place in a stream's state, and adds those that have none.
class CastIndex {
public:
    explicit CastIndex(StreamState& state);

    std::uint32_t place_of(Actor actor);
    std::uint32_t place_of(Ticket ticket);

private:
    StreamState& state_;
    boost::unordered_flat_map<Actor, std::uint32_t, std::hash<Actor>> actors_;
    std::map<std::uint64_t, std::uint32_t> tickets_;
};

class PieceWriter final : public Encoder {
public:
    PieceWriter(World& world, Attachments& attachments, CastIndex& cast)
        : Encoder{world, attachments}, cast_{cast} {}

    /// The members are parents first.
    StowedPiece write(const std::vector<Actor>& members);

private:
    Value number(Actor actor) override { return needs_.emplace_back(cast_.place_of(actor)); }
    Value number(Ticket ticket) override { return cast_.place_of(ticket); }

    CastIndex& cast_;
    std::vector<std::uint32_t> needs_;
};

/// In format 1 a region destroyed its actors, so a piece of that format has all of each, with their
/// wires, timers, listeners and bindings. They come back with new ids.
class PieceReader final : public Decoder {
public:
    PieceReader(Document& document, const Attachments& attachments, Actor region,
                StreamState& state);

    /// Gives the actors that have come back. They start when the caller's hold ends.
    std::vector<Actor> read(Json pieces);

private:
    Actor actor_numbered(const Value& number) override;
    Ticket ticket_numbered(const Value& number) override;

    void bring_back(const SavedEntry& entry);
    void remake_format_1(const SavedEntry& entry);
    void read_actors(const SavedEntry& piece);
    void link_format_1();

    StreamState& state_;
    Actor region_;
    Lane& lane_;
    std::vector<std::pair<SavedEntry, Actor>> actors_;
    /// Those of them that had no behaviours.
    std::set<Actor> bare_;
    std::vector<std::pair<SavedEntry, Key>> bookings_;
    std::vector<Json> bindings_;
};

/// Throws `Error` if there is none with that number.
template <class T>
T& numbered(std::vector<T>& all, std::uint64_t place) {
    if (place >= all.size()) {
        throw Error{"the save is damaged: a region has nothing with this number"};
    }
    return all[place];
}

}  // namespace troupe::detail
