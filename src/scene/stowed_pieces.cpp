#include "scene/stowed_pieces.hpp"

#include "scene/json_writer.hpp"

#include <algorithm>

namespace troupe::detail {

CastIndex::CastIndex(StreamState& state) : state_{state} {
    for (std::uint32_t place = 0; place < state.cast.size(); ++place) {
        actors_.emplace(state.cast[place], place);
    }
    for (std::uint32_t place = 0; place < state.tickets.size(); ++place) {
        tickets_.emplace(id_of(state.tickets[place]), place);
    }
}

std::uint32_t CastIndex::place_of(Actor actor) {
    const auto [entry, added] = actors_.try_emplace(actor, state_.cast.size());
    if (added) {
        state_.cast.push_back(actor);
    }
    return entry->second;
}

std::uint32_t CastIndex::place_of(Ticket ticket) {
    const auto [entry, added] = tickets_.try_emplace(id_of(ticket), state_.tickets.size());
    if (added) {
        state_.tickets.push_back(ticket);
    }
    return entry->second;
}

StowedPiece PieceWriter::write(const std::vector<Actor>& members) {
    StowedPiece piece;
    Value::List actors;
    number(members.front().parent());
    for (const Actor member : members) {
        piece.members.push_back(cast_.place_of(member));
        Value::Map entry{{"id", piece.members.back()}};
        entry.emplace_back("behaviours", behaviours(member));
        actors.emplace_back(std::move(entry));
    }
    Value::Map whole;
    whole.emplace_back("actors", std::move(actors));
    append_json(piece.text, Value{std::move(whole)});
    piece.text.shrink_to_fit();
    std::ranges::sort(needs_);
    std::ranges::unique_copy(std::exchange(needs_, {}), std::back_inserter(piece.needs));
    return piece;
}

PieceReader::PieceReader(Document& document, const Attachments& attachments, Actor region,
                         StreamState& state)
    : Decoder{document, attachments}, state_{state}, region_{region}, lane_{*lane_of(region)} {}

Actor PieceReader::actor_numbered(const Value& number) {
    return numbered(state_.cast, number.as<std::uint64_t>());
}

Ticket PieceReader::ticket_numbered(const Value& number) {
    return numbered(state_.tickets, number.as<std::uint64_t>());
}

std::vector<Actor> PieceReader::read(Json pieces) {
    try {
        for (const Json json : pieces) {
            read_actors(SavedEntry{document_, json, {"actors", "tickets", "bindings"}});
        }
        {
            const Quiet quiet{engine_};
            for (const auto& [entry, made] : actors_) {
                furnish(entry, bare_.contains(made) ? made : Actor{});
            }
            for (const auto& [entry, made] : actors_) {
                fill(entry, made);
            }
        }
        link_format_1();
    } catch (...) {
        // Some may be neither timers nor listeners yet.
        for (const auto& [entry, key] : bookings_) {
            lane_.tickets.cancel(key);
        }
        throw;
    }
    return {bare_.begin(), bare_.end()};
}

void PieceReader::read_actors(const SavedEntry& piece) {
    for (const Json json : piece.items("actors")) {
        if (const SavedEntry entry = actor_entry(json); entry.find("parent")) {
            remake_format_1(entry);
        } else {
            bring_back(entry);
        }
    }
    for (const Json json : piece.items("tickets")) {
        const SavedEntry entry = booking_entry(json);
        const Key key = lane_.tickets.reserve(++lane_.tickets.last_serial()).key;
        bookings_.emplace_back(entry, key);
        numbered(state_.tickets, entry.get<std::uint64_t>("id")) =
            Access::handle<Ticket>(lane_.anchor, key);
    }
    std::ranges::copy(piece.items("bindings"), std::back_inserter(bindings_));
}

/// One that was destroyed while it was away stays dead.
void PieceReader::bring_back(const SavedEntry& entry) {
    if (const Actor member = actor(entry.at("id")); member.away() && lane_of(member) == &lane_) {
        lane_.dormancy.bring_back(slot_of(Access::key(member)), slot_of(Access::key(region_)));
        actors_.emplace_back(entry, member);
        bare_.insert(member);
    }
}

/// One that is still alive was frozen in the middle of unloading, and is only filled again.
void PieceReader::remake_format_1(const SavedEntry& entry) {
    Actor& member = numbered(state_.cast, entry.get<std::uint64_t>("id"));
    if (!member || lane_of(member) != &lane_ || member == region_) {
        // Its parent may have died since it came back.
        const Actor parent = actor(entry.at("parent"));
        member = make_bare(entry, lane_, parent ? parent : region_, std::nullopt);
        bare_.insert(member);
        if (member.parent() == region_) {
            lane_.dormancy.suspend(slot_of(Access::key(member)), true);
        }
    }
    actors_.emplace_back(entry, member);
}

void PieceReader::link_format_1() {
    for (const auto& [entry, made] : actors_) {
        for (const Json wire : made ? entry.items("links") : std::vector<Json>{}) {
            add_wire(wire, made);
        }
    }
    for (const auto& [entry, key] : bookings_) {
        if (Booking* booking = lane_.tickets.find(key)) {
            complete(entry, lane_, *booking);
            if (booking->method != nullptr) {
                lane_.tickets.connect(key);
            }
        }
    }
    // Freezing left a binding in place until one of its ends was destroyed.
    for (const Json binding : bindings_) {
        const auto is_new = [&](const char* end) {
            return !binding.find(end) || bare_.contains(actor(*binding.find(end)));
        };
        if (is_new("holder") || is_new("source")) {
            add_binding(binding);
        }
    }
}

}  // namespace troupe::detail
