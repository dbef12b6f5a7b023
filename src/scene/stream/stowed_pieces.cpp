#include "stream/stowed_pieces.hpp"

#include "scene/json.hpp"

#include <algorithm>

namespace troupe::scene {

ActorIndex::ActorIndex(ext::StreamState& state) : state_{state} {
    for (std::uint32_t place = 0; place < state.cast.size(); ++place) {
        actors_.emplace(state.cast[place], place);
    }
    for (std::uint32_t place = 0; place < state.tickets.size(); ++place) {
        tickets_.emplace(core::id_of(state.tickets[place]), place);
    }
}

std::uint32_t ActorIndex::place_of(Actor actor) {
    const auto [entry, added] = actors_.try_emplace(actor, state_.cast.size());
    if (added) {
        state_.cast.push_back(actor);
    }
    return entry->second;
}

std::uint32_t ActorIndex::place_of(Ticket ticket) {
    const auto [entry, added] = tickets_.try_emplace(core::id_of(ticket), state_.tickets.size());
    if (added) {
        state_.tickets.push_back(ticket);
    }
    return entry->second;
}

ext::StowedPiece PieceWriter::write(const std::vector<Actor>& members) {
    ext::StowedPiece piece;
    Value::List actors;
    number(members.front().parent());
    for (const Actor member : members) {
        piece.members.push_back(index_.place_of(member));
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
                         ext::StreamState& state)
    : ActorDecoder{document, attachments}, state_{state}, region_{region} {}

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
            const core::SideEffectGuard guard{world_};
            for (const auto& [entry, made] : actors_) {
                attach_behaviours(entry, bare_.contains(made) ? made : Actor{});
            }
            for (const auto& [entry, made] : actors_) {
                fill(entry, made);
            }
        }
        link_format_1();
    } catch (...) {
        // Some reserved tickets may be neither timers nor listeners yet.
        for (const auto& [entry, reserved] : ticket_entries_) {
            reserved.cancel();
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
        const SavedEntry entry = ticket_object(json);
        const Ticket reserved = core::reserve_ticket(world_, {.lane = region_.lane()});
        ticket_entries_.emplace_back(entry, reserved);
        numbered(state_.tickets, entry.get<std::uint64_t>("id")) = reserved;
    }
    std::ranges::copy(piece.items("bindings"), std::back_inserter(bindings_));
}

/// An actor that was destroyed while it was away stays dead.
void PieceReader::bring_back(const SavedEntry& entry) {
    if (const Actor member = actor(entry.at("id"));
        member.away() && member.lane() == region_.lane()) {
        core::bring_back(member, region_);
        actors_.emplace_back(entry, member);
        bare_.insert(member);
    }
}

/// An actor that is still alive was frozen in the middle of unloading, and is only filled again.
void PieceReader::remake_format_1(const SavedEntry& entry) {
    Actor& member = numbered(state_.cast, entry.get<std::uint64_t>("id"));
    if (!member || member.lane() != region_.lane() || member == region_) {
        // Its parent may have died since it came back.
        const Actor parent = actor(entry.at("parent"));
        member = make_bare(entry, {.lane = region_.lane()}, parent ? parent : region_);
        bare_.insert(member);
        if (member.parent() == region_) {
            core::suspend(member, true);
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
    for (const auto& [entry, reserved] : ticket_entries_) {
        if (core::is_reserved(reserved)) {
            complete(entry, reserved);
            if (entry.find("hears")) {
                core::connect_listener(reserved);
            }
        }
    }
    // Freezing left a binding in place until one of its ends was destroyed.
    for (const Json binding : bindings_) {
        const auto is_new = [&](const char* end) {
            return !binding.find(end) || bare_.contains(actor(*binding.find(end)));
        };
        if (is_new("holder") || is_new("source")) {
            add_binding(binding, false);
        }
    }
}

}  // namespace troupe::scene
