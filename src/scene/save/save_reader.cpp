#include "save/save_reader.hpp"

#include "create/scene_state.hpp"
#include "stream/region_archive.hpp"

#include <troupe/core/messages.hpp>

#include <fmt/core.h>

#include <charconv>

namespace troupe::scene {

core::Id SaveReader::split(const Value& number) const {
    const std::optional<core::Id> id = core::split_id(world_, number.as<std::uint64_t>());
    if (!id) {
        throw Error{fmt::format("the save is damaged: nothing can have the id {}", number.text())};
    }
    return *id;
}

Actor SaveReader::actor_numbered(const Value& number) {
    if (const auto* name = std::get_if<std::string>(&number.data());
        name && name->starts_with('@')) {
        return core::start_subsystem(world_, core::catalog_of(world_).subsystem(name->substr(1)))
            .actor();
    }
    const core::Id id = split(number);
    const auto found = actors_.find(number.as<std::uint64_t>());
    return found != actors_.end() ? found->second : core::dead_actor(world_, id);
}

Ticket SaveReader::ticket_numbered(const Value& number) {
    const core::Id id = split(number);
    const auto found = tickets_.find(number.as<std::uint64_t>());
    return found != tickets_.end() ? found->second : core::dead_ticket(world_, id);
}

SavedEntry SaveReader::lane_entry(Json json) const {
    return {document_, json, {"name", "last_actor", "discarded", "last_ticket", "random", "order"}};
}

SavedEntry SaveReader::subsystem_entry(Json json) const {
    return {document_, json, {"fields", "untouched", "links"}};
}

void SaveReader::read(RestoreMode mode) {
    read_clock(mode);
    read_lanes();
    if (const auto seed = core::chosen_seed(world_);
        seed && seed != core::seed_of(world_) && mode == RestoreMode::new_run) {
        core::reseed(world_, *seed);
    }
    make_actors();
    suspend_actors();
    reserve_tickets();
    read_fields();
    read_orders();
    for (const Json json : section("tickets")) {
        const SavedEntry entry = ticket_object(json);
        const Ticket reserved = ticket(entry.at("id"));
        if (core::is_reserved(reserved)) {
            complete(entry, reserved);
        }
    }
    read_all_links();
    for (const Json json : section("queue")) {
        read_queued(json);
    }
    require(document_, section("queue"), ghosts_.empty(), "a dead actor's Destroyed is missing");
    for (const Json json : section("bindings")) {
        add_binding(json, true);
    }
    for (const Json json : section("posts")) {
        const SavedEntry entry{document_, json, {"to", "send", "with"}};
        located(document_, json, [&] { world_.post(actor(entry.at("to")), message(entry)); });
    }
    read_scene_state();
}

void SaveReader::try_stowed() {
    for (const auto& [entry, holder] : entries_) {
        std::string fault;
        try {
            RegionArchive::try_out(world_, holder);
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

void SaveReader::read_clock(RestoreMode mode) {
    core::Clock saved{.steps_per_second = header_.get<double>("steps_per_second"),
                      .steps = header_.get<std::uint64_t>("step"),
                      .ticks = header_.get<std::uint64_t>("ticks"),
                      .owed = core::clock_of(world_).owed,
                      .paused = header_.get<bool>("paused"),
                      .ticks_then = header_.get<std::uint64_t>("rate_since_tick"),
                      .time_then = header_.get<double>("rate_since_time")};
    require(document_, header_.json(),
            saved.steps_per_second > 0 && saved.ticks_then <= saved.ticks,
            "its clock is impossible");
    if (mode == RestoreMode::same_run) {
        saved.steps = core::clock_of(world_).steps;
    }
    core::restore_clock(world_, saved, header_.get<std::uint64_t>("seed"));
}

void SaveReader::read_lanes() {
    std::uint32_t number = 0;
    for (const Json json : section("lanes")) {
        const SavedEntry entry = lane_entry(json);
        core::LaneState lane{
            .name = entry.text("name"),
            .last_actor = entry.get<detail::Key>("last_actor"),
            .last_ticket = entry.get<detail::Key>("last_ticket"),
            .discarded = entry.find("discarded") ? entry.get<detail::Key>("discarded") : 0};
        auto& state = lane.random;
        const auto words = entry.get<std::vector<std::string>>("random");
        bool sound = words.size() == state.size();
        for (std::size_t index = 0; sound && index < words.size(); ++index) {
            const char* end = words[index].data() + words[index].size();
            const auto [stop, fault] = std::from_chars(words[index].data(), end, state[index], 16);
            sound = stop == end && fault == std::errc{};
        }
        // An all-zero state yields only zeros, so some loops that draw from it would never end.
        require(document_, entry.at("random"), sound && std::ranges::max(state) != 0,
                "this must be four hexadecimal numbers");
        const unsigned restored =
            located(document_, json, [&] { return core::restore_lane(world_, lane); });
        require(document_, json, restored == number++, "its lanes are out of order");
        lanes_.push_back(std::move(lane));
    }
    require(document_, section("lanes"), number > 0, "it has no lanes");
}

void SaveReader::make_actors() {
    actors_.reserve(section("actors").size());
    for (const Json json : section("actors")) {
        const SavedEntry entry = actor_entry(json);
        const Json id = entry.at("id");
        const core::Id parts = located(document_, id, [&] { return split(id.to_value()); });
        require(document_, id, parts.serial <= lanes_[parts.lane].last_actor, "this id is too new");
        const bool ghost = entry.find("echoing").has_value();
        const Actor made = ghost ? core::restore_ghost(world_, parts, entry.get<bool>("echoing"))
                                 : make_bare(entry, parts, actor(entry.at("parent")));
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
            core::suspend(made, true);
        }
    }
    for (const auto& [entry, made] : entries_) {
        if (made && entry.find("away") && entry.get<bool>("away")) {
            core::put_away(made);
        }
    }
}

void SaveReader::reserve_tickets() {
    for (const Json json : section("tickets")) {
        const SavedEntry entry = ticket_object(json);
        const Json id = entry.at("id");
        const core::Id parts = located(document_, id, [&] { return split(id.to_value()); });
        const auto made = core::reserve_ticket(world_, parts);
        require(document_, id,
                parts.serial <= lanes_[parts.lane].last_ticket &&
                    tickets_.emplace(entry.get<std::uint64_t>("id"), made).second,
                "no ticket can have this id");
    }
}

void SaveReader::read_subsystems() {
    for (const Json json : section("subsystems")) {
        const SavedEntry entry = subsystem_entry(json);
        const Json fields = entry.at("fields", JsonKind::object);
        const std::string_view name = fields.find("type").value_or(fields).text();
        const auto known = core::catalog_of(world_).subsystems();
        // The missing subsystem holds no state, as when only a window started it.
        if (entry.get<bool>("untouched") && entry.items("links").empty() &&
            std::ranges::find(known, name, &core::Type::name) == known.end()) {
            document_.faults.warn(fields.place(),
                                  fmt::format(R"(there is no subsystem "{}" here, so the world )"
                                              "goes on without it",
                                              name));
            continue;
        }
        const core::Type& saved = type(fields, true);
        located(document_, fields, [&] {
            core::restore_subsystem(world_, saved,
                                    [&](Subsystem& made) { fill(fields, saved, made); });
        });
        entries_.emplace_back(entry, core::start_subsystem(world_, saved).actor());
    }
}

void SaveReader::read_fields() {
    const core::SideEffectGuard guard{world_};
    const std::size_t actors = entries_.size();
    read_subsystems();
    for (const auto& [entry, made] : std::span{entries_}.first(actors)) {
        if (made) {
            attach_behaviours(entry, made);
        }
    }
    for (const auto& [entry, made] : std::span{entries_}.first(actors)) {
        if (made) {
            fill(entry, made);
        }
    }
    core::announce_restored(world_);
}

void SaveReader::read_orders() {
    std::uint32_t number = 0;
    for (const Json json : section("lanes")) {
        const unsigned lane = number++;
        const Json orders = lane_entry(json).at("order", JsonKind::object);
        for (const core::Type& type : core::catalog_of(world_).types()) {
            std::vector<Actor> order;
            if (const std::optional<Json> ids = orders.find(type.name)) {
                for (const Json id : *ids) {
                    order.push_back(actor(id));
                }
            }
            if (type.description->update != nullptr) {
                core::restore_order(world_, lane, type, order);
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
        require(document_, link, core::restore_link(holder, listener),
                "this is not one of the actor's listeners");
    }
}

void SaveReader::read_all_links() {
    for (const auto& [entry, holder] : entries_) {
        if (ext::exists(holder) || ghosts_.contains(holder)) {
            read_links(entry, holder);
        }
    }
}

void SaveReader::read_queued(Json json) {
    const SavedEntry entry{document_, json, {"lane", "errand", "to", "from", "send", "with"}};
    const auto number = entry.get<std::uint32_t>("lane");
    using detail::EntryKind;
    const auto kind = entry.get<EntryKind>("errand");
    require(document_, json, number < ext::lane_count(world_) && kind != detail::EntryKind::timer,
            "this cannot be in a queue");
    const Json to = entry.at("to");
    core::QueueEntry queued{
        .kind = kind, .sender = actor(entry.at("from")), .message = message(entry)};
    if (kind == EntryKind::tagged) {
        queued.tag = entry.text("to");
    } else if (kind == EntryKind::listener || kind == EntryKind::release) {
        queued.listener = ticket(to);
    } else if (kind != EntryKind::everyone) {
        queued.target = actor(to);
    }
    require(document_, to,
            (kind != EntryKind::last_word || ghosts_.erase(queued.target) == 1) &&
                core::restore_entry(world_, number, queued),
            "this message cannot go there");
}

void SaveReader::read_scene_state() {
    SceneState& state = scene_state(world_);
    const Json scene = header_.at("scene");
    state.library.scene_file = scene.is(JsonKind::string) ? paths_.readable(scene) : "";
    state.library.named.clear();
    for (const Json name : header_.at("named_prefabs", JsonKind::object)) {
        const auto stored = std::static_pointer_cast<const StoredPrefab>(
            detail::Access::source(prefab(name.value())));
        state.library.named.emplace(name.text(), std::const_pointer_cast<StoredPrefab>(stored));
    }
    state.replaced_settings.clear();
    for (const Json json : section("replaced_settings")) {
        const SavedEntry entry{document_, json, {"type", "property", "value"}};
        const auto known = core::catalog_of(world_).subsystems();
        const auto owner = std::ranges::find(known, entry.text("type"), &core::Type::name);
        const meta::Field* field =
            owner == known.end() ? nullptr : (*owner)->field(entry.text("property"));
        if (field != nullptr && core::started_subsystem(world_, **owner) != nullptr) {
            state.replaced_settings.push_back(
                {*owner, field, value(*field, entry.at("value")), place_of_file(document_.file)});
        }
    }
}

}  // namespace troupe::scene
