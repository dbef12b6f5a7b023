#include "scene/stowage.hpp"

#include "scene/decoder.hpp"
#include "scene/encoder.hpp"
#include "scene/json_writer.hpp"
#include "scene/load.hpp"
#include "scene/piece_choice.hpp"

#include <algorithm>

namespace troupe::detail {
namespace {

std::pair<std::uint32_t, Key> identity_of(Ticket ticket) {
    return {address_of(ticket).lane, serial_of(Access::key(ticket))};
}

template <class T>
T& numbered(std::vector<T>& all, const Value& number) {
    const auto place = number.as<std::uint64_t>();
    if (place >= all.size()) {
        throw Error{"the save is damaged: a region has nothing with this number"};
    }
    return all[place];
}

bool holds_stream(const meta::Field& field) {
    return field.type->kind == meta::Kind::structure && field.get != nullptr &&
           field.type->structure().origin == typeid(StreamState).name();
}

/// From now on it does nothing, hears nothing, and tells nobody of its end.
void freeze(Actor actor) {
    Lane& lane = *lane_of(actor);
    for (std::size_t place = 0; place < table_of(actor).types.size(); ++place) {
        behaviour_at(actor, place).enabled = false;
    }
    lane.tickets.cancel_all(slot_of(Access::key(actor)));
    lane.links.remove_wires(slot_of(Access::key(actor)));
}

}  // namespace

class Stowage::Writer final : public Encoder {
public:
    Writer(Stowage& stowage, Attachments& attachments)
        : Encoder{stowage.world_, attachments}, stowage_{stowage} {
        for (const LiveBinding& each : engine_.bindings.all()) {
            if (each.holder && each.source) {
                bindings_[each.holder].push_back(&each);
            }
        }
    }

    void write(const std::vector<Actor>& members) {
        Value::List actors;
        Value::List tickets;
        Value::List bindings;
        for (const Actor member : members) {
            const Lane& lane = *lane_of(member);
            piece_.members.push_back(stowage_.place_of(member));
            stowage_.homes_[piece_.members.back()] =
                static_cast<std::uint32_t>(stowage_.state_.pieces.size());
            actors.emplace_back(actor(member, false));
            for (const Booking* each : lane.tickets.all_of(slot_of(Access::key(member)))) {
                tickets.emplace_back(booking(lane, *each));
            }
            if (const auto held = bindings_.find(member); held != bindings_.end()) {
                for (const LiveBinding* each : held->second) {
                    bindings.emplace_back(binding(*each));
                }
            }
        }
        Value::Map whole;
        whole.emplace_back("actors", std::move(actors));
        whole.emplace_back("tickets", std::move(tickets));
        whole.emplace_back("bindings", std::move(bindings));
        append_json(piece_.text, Value{std::move(whole)});
        piece_.text.shrink_to_fit();
        piece_.spared = piece_.members;
        std::ranges::sort(piece_.needs);
        piece_.needs.erase(std::ranges::unique(piece_.needs).begin(), piece_.needs.end());
        stowage_.state_.pieces.push_back(std::exchange(piece_, {}));
    }

private:
    Value number(Actor actor) override {
        return piece_.needs.emplace_back(stowage_.place_of(actor));
    }

    Value number(Ticket ticket) override {
        std::vector<Ticket>& tickets = stowage_.state_.tickets;
        const auto [entry, added] =
            stowage_.ticket_places_.try_emplace(identity_of(ticket), tickets.size());
        if (added) {
            tickets.push_back(ticket);
        }
        if (const Booking* booking = lane_of(ticket)->tickets.find(Access::key(ticket))) {
            number(engine_.actor(booking->owner));
        }
        return entry->second;
    }

    Stowage& stowage_;
    std::unordered_map<Actor, std::vector<const LiveBinding*>> bindings_;
    StowedPiece piece_;
};

class Stowage::Reader final : public Decoder {
public:
    Reader(Stowage& stowage, Document& document, const Attachments& attachments)
        : Decoder{document, attachments},
          state_{stowage.state_},
          region_{stowage.region_},
          lane_{*lane_of(region_)} {}

    void read(Json pieces) {
        try {
            read_all(pieces);
        } catch (...) {
            // Some may be neither timers nor listeners yet.
            for (const auto& [entry, key] : bookings_) {
                lane_.tickets.cancel(key);
            }
            throw;
        }
    }

private:
    void read_all(Json pieces) {
        for (const Json json : pieces) {
            make(SavedEntry{document_, json, {"actors", "tickets", "bindings"}});
        }
        {
            const Quiet quiet{engine_};
            for (const auto& [entry, made] : actors_) {
                furnish(entry, made);
            }
            for (const auto& [entry, made] : actors_) {
                fill(entry, made);
            }
        }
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
        for (const Json binding : bindings_) {
            add_binding(binding);
        }
    }

    Actor actor_numbered(const Value& number) override { return numbered(state_.cast, number); }
    Ticket ticket_numbered(const Value& number) override {
        return numbered(state_.tickets, number);
    }

    void make(const SavedEntry& piece) {
        for (const Json json : piece.items("actors")) {
            const SavedEntry entry = actor_entry(json);
            // Its parent may have died since it came back.
            const Actor parent = actor(entry.at("parent"));
            const Actor made = make_bare(entry, lane_, parent ? parent : region_, std::nullopt);
            numbered(state_.cast, entry.at("id").to_value()) = made;
            actors_.emplace_back(entry, made);
        }
        for (const Json json : piece.items("tickets")) {
            const SavedEntry entry = booking_entry(json);
            const Key key = lane_.tickets.reserve(++lane_.tickets.last_serial()).key;
            bookings_.emplace_back(entry, key);
            numbered(state_.tickets, entry.at("id").to_value()) =
                Access::handle<Ticket>(lane_.anchor, key);
        }
        std::ranges::copy(piece.items("bindings"), std::back_inserter(bindings_));
    }

    StreamState& state_;
    Actor region_;
    Lane& lane_;
    std::vector<std::pair<SavedEntry, Actor>> actors_;
    std::vector<std::pair<SavedEntry, Key>> bookings_;
    std::vector<Json> bindings_;
};

struct Stowage::Pieces {
    const std::vector<StowedPiece>& all;
    const std::vector<std::uint32_t>& homes;

    [[nodiscard]] std::size_t count() const { return all.size(); }
    [[nodiscard]] bool done(std::uint32_t piece) const { return all[piece].text.empty(); }
    [[nodiscard]] std::size_t size(std::uint32_t piece) const { return all[piece].members.size(); }
    void each_need(std::uint32_t piece, const auto& visit) const {
        for (const std::uint32_t place : all[piece].needs) {
            if (place < homes.size() && homes[place] != outside) {
                visit(homes[place]);
            }
        }
    }
};

Stowage::Stowage(World& world, Actor region, StreamState& state)
    : world_{world}, region_{region}, state_{state}, homes_(state.cast.size(), outside) {
    for (std::uint32_t place = 0; place < state.cast.size(); ++place) {
        places_.emplace(state.cast[place], place);
    }
    for (std::uint32_t place = 0; place < state.tickets.size(); ++place) {
        ticket_places_.emplace(identity_of(state.tickets[place]), place);
    }
    for (std::uint32_t piece = 0; piece < state.pieces.size(); ++piece) {
        for (const std::uint32_t place : state.pieces[piece].members) {
            numbered(homes_, place) = piece;
        }
    }
}

std::uint32_t Stowage::place_of(Actor actor) {
    const auto [entry, added] = places_.try_emplace(actor, state_.cast.size());
    if (added) {
        state_.cast.push_back(actor);
        homes_.push_back(outside);
    }
    return entry->second;
}

bool Stowage::is_stowed(Actor actor) const {
    const auto found = places_.find(actor);
    return found != places_.end() && homes_[found->second] != outside;
}

void Stowage::list(std::vector<Actor> actors) {
    std::erase_if(actors, [this](Actor actor) { return is_stowed(actor); });
    state_.pending.insert(state_.pending.end(), actors.rbegin(), actors.rend());
}

void Stowage::list_children() {
    std::vector<Actor> children = region_.children();
    std::erase_if(children, [this](Actor child) {
        return std::binary_search(state_.kept.begin(), state_.kept.end(), child);
    });
    list(std::move(children));
}

/// Parents first. Empty if it is no longer the region's to stow.
std::vector<Actor> Stowage::piece_at(Actor top, std::uint32_t count) {
    Actor above = top.parent();
    while (above && above != region_) {
        above = above.parent();
    }
    if (!top || !above || is_stowed(top)) {
        return {};
    }
    // Moved since it was listed, it goes or stays with its new parent.
    if (top.parent() != region_ && !is_stowed(top.parent())) {
        return {};
    }
    std::vector<Actor> members{top};
    for (std::size_t index = 0; index < members.size() && members.size() <= count; ++index) {
        std::ranges::copy_if(members[index].children(), std::back_inserter(members),
                             [this](Actor child) { return !is_stowed(child); });
    }
    if (members.size() > count) {
        members.resize(1);
    }
    return members;
}

bool Stowage::stow(std::uint32_t count) {
    Attachments attachments{state_.prefabs, state_.files};
    Writer writer{*this, attachments};
    for (std::size_t actors = 0; actors < count && !state_.pending.empty();) {
        const std::vector<Actor> members = piece_at(state_.pending.back(), count);
        if (actors > 0 && actors + members.size() > count) {
            break;
        }
        state_.pending.pop_back();
        if (!members.empty()) {
            writer.write(members);
            std::ranges::for_each(members, freeze);
            list(members.front().children());
            actors += members.size();
        }
    }
    state_.prefabs = std::move(attachments.prefabs);
    state_.files = std::move(attachments.files);
    state_.cursor = state_.pieces.size();
    return state_.pending.empty();
}

bool Stowage::destroy(std::uint32_t count) {
    const bool over = destroy_pieces(count);
    // Now, since what a `stop` destroys is the region's doing too, and must come back.
    lane_of(region_)->lifecycle.stop_the_dying([this](Actor actor) {
        if (is_stowed(actor)) {
            const std::uint32_t place = places_.at(actor);
            std::erase(state_.pieces[homes_[place]].spared, place);
        }
    });
    return over;
}

bool Stowage::destroy_pieces(std::uint32_t count) {
    for (std::size_t actors = 0; state_.cursor > 0; --state_.cursor) {
        const std::vector<std::uint32_t>& members = state_.pieces.at(state_.cursor - 1).members;
        const Actor top = state_.cast.at(members.at(0));
        actors += top ? members.size() : 0;
        if (actors > count && actors > members.size()) {
            return false;
        }
        // Something may have been put under them since they were stowed.
        for (const std::uint32_t place : members) {
            list(state_.cast[place].children());
        }
        if (!state_.pending.empty()) {
            return true;
        }
        for (const std::uint32_t place : members) {
            state_.cast[place].destroy();
        }
    }
    list_children();
    return true;
}

bool Stowage::bring_back(std::uint32_t count) {
    std::string text = "[";
    std::vector<std::uint32_t> dead;
    for (const std::uint32_t piece :
         choose_pieces(Pieces{state_.pieces, homes_}, state_.cursor, count)) {
        std::ranges::copy(state_.pieces[piece].spared, std::back_inserter(dead));
        text.append(text.size() > 1 ? ",\n" : "")
            .append(std::exchange(state_.pieces[piece], {}).text);
    }
    Load load{world_};
    Document& document =
        load.add_document(std::make_shared<SourceText>(region_.path(), text + "]"));
    const auto pieces = parse_json(document.tape, document.tape.source->text(),
                                   4ULL * world_.limits().json_nesting, load.faults);
    load.faults.throw_if_failed();
    const Attachments attachments{state_.prefabs, state_.files};
    Reader{*this, document, attachments}.read(pieces.value());
    // They never start, and their wires and listeners hear of the death that they missed.
    for (const std::uint32_t place : dead) {
        numbered(state_.cast, place).destroy();
    }
    load.keep();
    return state_.cursor >= state_.pieces.size();
}

void Stowage::try_out(World& world, Actor holder) {
    for (std::size_t place = 0; holder && place < table_of(holder).types.size(); ++place) {
        for (const meta::Field* field : table_of(holder).types[place]->fields) {
            if (holds_stream(*field)) {
                StreamState state;
                field->get(*field, &behaviour_at(holder, place), &state);
                Stowage{world, holder, state}.try_pieces();
            }
        }
    }
}

void Stowage::try_pieces() {
    std::vector<std::uint32_t> places;
    for (const StowedPiece& piece : state_.pieces) {
        std::ranges::copy(piece.members, std::back_inserter(places));
    }
    if (places.empty()) {
        return;
    }
    const std::uint64_t newest = lane_of(region_)->lifecycle.last_serial();
    state_.cursor = 0;
    bring_back(~0U);
    std::erase_if(places, [&](std::uint32_t place) {
        return lane_of(state_.cast[place]) != lane_of(region_) ||
               serial_of(Access::key(state_.cast[place])) <= newest;
    });
    for (const std::uint32_t place : places) {
        try_out(world_, state_.cast[place]);
    }
    // All regions at once might not fit in memory.
    for (const std::uint32_t place : places) {
        if (const Actor made = state_.cast[place]) {
            lane_of(made)->lifecycle.discard(Access::key(made));
        }
    }
}

}  // namespace troupe::detail
