#include "scene/save_reader.hpp"

#include "scene/scene_state.hpp"
#include "scene/stowage.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <charconv>

namespace troupe::detail {

std::pair<Lane*, Key> SaveReader::split(const Value& number) const {
    const auto id = number.as<std::uint64_t>();
    const Key serial = id & ((Key{1} << serial_bits) - 1);
    if (id >> serial_bits >= engine_.lanes().size() || serial == 0 ||
        serial >= first_subsystem_serial) {
        throw Error{fmt::format("the save is damaged: nothing can have the id {}", id)};
    }
    return {&engine_.lane(static_cast<std::uint32_t>(id >> serial_bits)), serial};
}

// Slot 0 is never an actor's, so the dead stay dead.
Actor SaveReader::actor_numbered(const Value& number) {
    if (const auto* name = std::get_if<std::string>(&number.data());
        name && name->starts_with('@')) {
        return engine_.subsystem(engine_.catalog.subsystem(name->substr(1))).actor();
    }
    const auto [lane, serial] = split(number);
    const auto found = actors_.find(number.as<std::uint64_t>());
    return found != actors_.end() ? found->second : lane->actor(serial << slot_bits);
}

Ticket SaveReader::ticket_numbered(const Value& number) {
    const auto [lane, serial] = split(number);
    const auto found = tickets_.find(number.as<std::uint64_t>());
    return found != tickets_.end() ? found->second
                                   : Access::handle<Ticket>(lane->anchor, serial << slot_bits);
}

SavedEntry SaveReader::lane_entry(Json json) const {
    return {document_, json, {"name", "last_actor", "discarded", "last_ticket", "random", "order"}};
}

SavedEntry SaveReader::subsystem_entry(Json json) const {
    return {document_, json, {"fields", "untouched", "links"}};
}

void SaveReader::read(Arrival arrival) {
    read_clock(arrival);
    read_lanes();
    if (const auto seed = engine_.options.seed;
        seed && seed != engine_.seed && arrival == Arrival::new_run) {
        engine_.set_seed(*seed);
    }
    make_actors();
    suspend_actors();
    reserve_tickets();
    read_fields();
    read_orders();
    for (const Json json : section("tickets")) {
        const SavedEntry entry = booking_entry(json);
        const Ticket reserved = ticket(entry.at("id"));
        if (Booking* booking = lane_of(reserved)->tickets.find(Access::key(reserved))) {
            complete(entry, *lane_of(reserved), *booking);
        }
    }
    read_all_links();
    for (const Json json : section("queue")) {
        read_queued(json);
    }
    require(document_, section("queue"), ghosts_.empty(), "a dead actor's Destroyed is missing");
    for (const Json json : section("bindings")) {
        add_binding(json);
    }
    engine_.bindings.count_as_copied();
    for (const Json json : section("posts")) {
        const SavedEntry entry{document_, json, {"to", "send", "with"}};
        located(document_, json,
                [&] { engine_.inbox.post(actor(entry.at("to")), message(entry)); });
    }
    read_scene_state();
}

void SaveReader::try_stowed() {
    for (const auto& [entry, holder] : entries_) {
        std::string fault;
        try {
            Stowage::try_out(engine_.world, holder);
            continue;
        } catch (const SceneError& error) {
            fault = error.faults().back().message;
        } catch (const std::exception& error) {
            fault = error.what();
        }
        document_.faults.give_up(entry.json().place(),
                                 fmt::format("in what {} has stowed: {}", holder.path(), fault));
    }
}

void SaveReader::read_clock(Arrival arrival) {
    const Clock saved{.steps_per_second = header_.get<double>("steps_per_second"),
                      .steps = header_.get<std::uint64_t>("step"),
                      .ticks = header_.get<std::uint64_t>("ticks"),
                      .owed = engine_.clock.owed,
                      .paused = header_.get<bool>("paused"),
                      .ticks_then = header_.get<std::uint64_t>("rate_since_tick"),
                      .time_then = header_.get<double>("rate_since_time")};
    require(document_, header_.json(),
            saved.steps_per_second > 0 && saved.ticks_then <= saved.ticks,
            "its clock is impossible");
    const std::uint64_t steps = arrival == Arrival::same_run ? engine_.clock.steps : saved.steps;
    engine_.clock = saved;
    engine_.clock.steps = steps;
    engine_.seed = header_.get<std::uint64_t>("seed");
}

void SaveReader::read_lanes() {
    std::uint32_t number = 0;
    for (const Json json : section("lanes")) {
        const SavedEntry entry = lane_entry(json);
        Lane& lane = located(document_, json,
                             [&]() -> Lane& { return engine_.lane_named(entry.text("name")); });
        require(document_, json, lane.number == number++, "its lanes are out of order");
        const auto last_actor = entry.get<Key>("last_actor");
        const auto last_ticket = entry.get<Key>("last_ticket");
        require(document_, json, std::max(last_actor, last_ticket) < first_stray_serial,
                "a lane cannot have made so much");
        lane.lifecycle.last_serial() = last_actor;
        lane.lifecycle.discarded() = entry.find("discarded") ? entry.get<Key>("discarded") : 0;
        lane.tickets.last_serial() = last_ticket;

        auto& state = Access::state(lane.random);
        const auto words = entry.get<std::vector<std::string>>("random");
        bool sound = words.size() == state.size();
        for (std::size_t index = 0; sound && index < words.size(); ++index) {
            const char* end = words[index].data() + words[index].size();
            const auto [stop, fault] = std::from_chars(words[index].data(), end, state[index], 16);
            sound = stop == end && fault == std::errc{};
        }
        // A stream of zeros would never leave some of the loops that draw from it.
        require(document_, entry.at("random"), sound && std::ranges::max(state) != 0,
                "this must be four hexadecimal numbers");
    }
    require(document_, section("lanes"), number > 0, "it has no lanes");
}

void SaveReader::make_actors() {
    actors_.reserve(section("actors").size());
    for (const Json json : section("actors")) {
        const SavedEntry entry = actor_entry(json);
        const Json id = entry.at("id");
        const auto [lane, serial] = located(document_, id, [&] { return split(id.to_value()); });
        require(document_, id, serial <= lane->lifecycle.last_serial(), "this id is too new");
        const bool ghost = entry.find("echoing").has_value();
        const Actor made = ghost ? restore_ghost(*lane, serial, entry.get<bool>("echoing"))
                                 : make_bare(entry, *lane, actor(entry.at("parent")), serial);
        require(document_, id, actors_.emplace(made.id(), made).second, "two actors have this id");
        entries_.emplace_back(entry, made);
        if (ghost) {
            ghosts_.insert(made);
        }
    }
}

void SaveReader::suspend_actors() {
    for (const auto& [entry, made] : entries_) {
        if (made && entry.find("suspended") && entry.get<bool>("suspended")) {
            lane_of(made)->dormancy.suspend(slot_of(Access::key(made)), true);
        }
    }
    for (const auto& [entry, made] : entries_) {
        if (made && entry.find("away") && entry.get<bool>("away")) {
            lane_of(made)->dormancy.put_away(slot_of(Access::key(made)));
        }
    }
}

void SaveReader::reserve_tickets() {
    for (const Json json : section("tickets")) {
        const SavedEntry entry = booking_entry(json);
        const Json id = entry.at("id");
        const auto [lane, serial] = located(document_, id, [&] { return split(id.to_value()); });
        const auto made = Access::handle<Ticket>(lane->anchor, lane->tickets.reserve(serial).key);
        require(document_, id,
                serial <= lane->tickets.last_serial() &&
                    tickets_.emplace(entry.get<std::uint64_t>("id"), made).second,
                "no ticket can have this id");
    }
}

void SaveReader::read_subsystems() {
    for (const Json json : section("subsystems")) {
        const SavedEntry entry = subsystem_entry(json);
        const Json fields = entry.at("fields", JsonKind::object);
        const std::string_view name = fields.find("type").value_or(fields).text();
        const auto known = engine_.catalog.subsystems();
        // It holds nothing, as when a window started it.
        if (entry.get<bool>("untouched") && entry.items("links").empty() &&
            std::ranges::find(known, name, &Type::name) == known.end()) {
            document_.faults.warn(fields.place(),
                                  fmt::format(R"(there is no subsystem "{}" here, so the world )"
                                              "goes on without it",
                                              name));
            continue;
        }
        const Type& saved = type(fields, true);
        located(document_, fields, [&] {
            restore_subsystem(engine_, saved, [&](Subsystem& made) { fill(fields, saved, made); });
        });
        entries_.emplace_back(entry, engine_.subsystem(saved).actor());
    }
}

void SaveReader::read_fields() {
    const Quiet quiet{engine_};
    const std::size_t actors = entries_.size();
    read_subsystems();
    for (const auto& [entry, made] : std::span{entries_}.first(actors)) {
        if (made) {
            furnish(entry, made);
        }
    }
    for (const auto& [entry, made] : std::span{entries_}.first(actors)) {
        if (made) {
            fill(entry, made);
        }
    }
}

void SaveReader::read_orders() {
    std::uint32_t number = 0;
    for (const Json json : section("lanes")) {
        Lane& lane = engine_.lane(number++);
        const Json orders = lane_entry(json).at("order", JsonKind::object);
        for (const Type& type : engine_.catalog.types()) {
            std::vector<Actor> order;
            if (const std::optional<Json> ids = orders.find(type.name)) {
                for (const Json id : *ids) {
                    order.push_back(actor(id));
                }
            }
            if (type.description->update != nullptr) {
                restore_order(lane, type, order);
            }
        }
    }
}

void SaveReader::read_links(const SavedEntry& entry, Actor holder) {
    for (const Json link : entry.items("links")) {
        if (link.is(JsonKind::object)) {
            add_wire(link, holder);
            continue;
        }
        const Ticket listener = ticket(link);
        Booking* booking = lane_of(listener)->tickets.find(Access::key(listener));
        require(document_, link,
                booking != nullptr && booking->method != nullptr && !booking->has_link &&
                    booking->other == address_of(holder),
                "this is not one of the actor's listeners");
        booking->link = lane_of(holder)->links.add(Access::key(holder), *booking->hears,
                                                   {.listener = address_of(listener)});
        booking->has_link = true;
    }
}

void SaveReader::read_all_links() {
    for (const auto& [entry, holder] : entries_) {
        if (exists(holder) || ghosts_.contains(holder)) {
            read_links(entry, holder);
        }
    }
}

void SaveReader::read_queued(Json json) {
    const SavedEntry entry{document_, json, {"lane", "errand", "to", "from", "send", "with"}};
    const auto number = entry.get<std::uint32_t>("lane");
    const auto errand = entry.get<Errand>("errand");
    require(document_, json, number < engine_.lanes().size() && errand != Errand::timer,
            "this cannot be in a queue");
    Lane& lane = engine_.lane(number);
    const Json to = entry.at("to");
    const AnyMessage carried = message(entry);
    Key target = 0;
    bool fits = true;
    if (errand == Errand::tagged) {
        target = engine_.tag_names.number(entry.text("to"));
    } else if (errand == Errand::listener || errand == Errand::release) {
        const Ticket listener = ticket(to);
        target = Access::key(listener);
        const Booking* booking = lane.tickets.find(target);
        fits = lane_of(listener) == &lane && (booking == nullptr || errand == Errand::release ||
                                              booking->hears == carried.type());
    } else if (errand != Errand::everyone) {
        const Actor receiver = actor(to);
        target = Access::key(receiver);
        fits =
            lane_of(receiver) == &lane &&
            (errand != Errand::last_word ||
             (ghosts_.erase(receiver) == 1 && carried.type() == &message_description<Destroyed>()));
    }
    require(document_, to, fits, "this message cannot go there");
    if (errand == Errand::release || errand == Errand::death) {
        lane.enqueue(errand, target);
    } else {
        lane.enqueue(errand, target, address_of(actor(entry.at("from"))), *carried.type(),
                     carried.data());
    }
}

void SaveReader::read_scene_state() {
    SceneState& state = scene_state(engine_.world);
    const Json scene = header_.at("scene");
    state.library.scene_file = scene.is(JsonKind::string) ? paths_.readable(scene) : "";
    state.library.named.clear();
    for (const Json name : header_.at("named_prefabs", JsonKind::object)) {
        const auto stored =
            std::static_pointer_cast<const StoredPrefab>(Access::source(prefab(name.value())));
        state.library.named.emplace(name.text(), std::const_pointer_cast<StoredPrefab>(stored));
    }
    state.replaced_settings.clear();
    for (const Json json : section("replaced_settings")) {
        const SavedEntry entry{document_, json, {"type", "property", "value"}};
        const auto known = engine_.catalog.subsystems();
        const auto owner = std::ranges::find(known, entry.text("type"), &Type::name);
        const meta::Field* field =
            owner == known.end() ? nullptr : (*owner)->field(entry.text("property"));
        if (field != nullptr && engine_.started(**owner).subsystem != nullptr) {
            state.replaced_settings.push_back(
                {*owner, field, value(*field, entry.at("value")), place_of_file(document_.file)});
        }
    }
}

}  // namespace troupe::detail
