#pragma once

// Converts between a region's actors and the text that the region keeps while they are away.

#include "save/actor_decoder.hpp"
#include "save/encoder.hpp"

#include <troupe/ext/streaming.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace troupe::scene {

/// Finds an actor's or a ticket's index in a stream's state, and adds it if it has none.
class ActorIndex {
public:
    explicit ActorIndex(ext::StreamState& state);

    std::uint32_t place_of(Actor actor);
    std::uint32_t place_of(Ticket ticket);

private:
    ext::StreamState& state_;
    boost::unordered_flat_map<Actor, std::uint32_t, std::hash<Actor>> actors_;
    std::map<std::uint64_t, std::uint32_t> tickets_;
};

class PieceWriter final : public Encoder {
public:
    PieceWriter(World& world, Attachments& attachments, ActorIndex& index)
        : Encoder{world, attachments}, index_{index} {}

    /// `members` must list parents first.
    ext::StowedPiece write(const std::vector<Actor>& members);

private:
    Value number(Actor actor) override { return needs_.emplace_back(index_.place_of(actor)); }
    Value number(Ticket ticket) override { return index_.place_of(ticket); }

    ActorIndex& index_;
    std::vector<std::uint32_t> needs_;
};

/// In format 1 a region destroyed its actors, so a piece of that format holds complete actors, with
/// their wires, timers, listeners and bindings. They come back with new ids.
class PieceReader final : public ActorDecoder {
public:
    PieceReader(Document& document, const Attachments& attachments, Actor region,
                ext::StreamState& state);

    /// Returns the actors that have come back. They start when the caller's `Deferral` ends.
    std::vector<Actor> read(Json pieces);

private:
    Actor actor_numbered(const Value& number) override;
    Ticket ticket_numbered(const Value& number) override;

    void bring_back(const SavedEntry& entry);
    void remake_format_1(const SavedEntry& entry);
    void read_actors(const SavedEntry& piece);
    void link_format_1();

    ext::StreamState& state_;
    Actor region_;

    std::vector<std::pair<SavedEntry, Actor>> actors_;
    /// The members of `actors_` that had no behaviours.
    std::set<Actor> bare_;
    std::vector<std::pair<SavedEntry, Ticket>> ticket_entries_;
    std::vector<Json> bindings_;
};

/// Throws `Error` if the index is out of range.
template <class T>
T& numbered(std::vector<T>& all, std::uint64_t place) {
    if (place >= all.size()) {
        throw Error{"the save is damaged: a region has nothing with this number"};
    }
    return all[place];
}

}  // namespace troupe::scene
