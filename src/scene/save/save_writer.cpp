#include "core/hash.hpp"
#include "core/profile.hpp"
#include "create/scene_state.hpp"
#include "save/encoder.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"
#include "scene/json.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::scene {
namespace {

using List = Value::List;
using Map = Value::Map;

class SaveWriter final : public Encoder {
public:
    SaveWriter(World& world, Attachments& attachments, const std::string& file)
        : Encoder{world, attachments},
          state_{scene_state(world)},
          attached_{attachments},
          file_{file} {}

    std::string write(const std::vector<std::pair<Actor, AnyMessage>>& posts) {
        text_ = fmt::format(R"({{"troupe": {}, "save": )", save_version);
        append_json(text_, header());
        section("lanes", [this] { write_lanes(); });
        section("subsystems", [this] { write_subsystems(); });
        section("replaced_settings", [this] { write_replaced_settings(); });
        section("actors", [this] { write_actors(); });
        section("tickets", [this] { write_tickets(); });
        section("queue", [this] { write_queues(); });
        section("bindings", [this] { write_bindings(); });
        section("posts", [&] { write_posts(posts); });
        // These come last, since all the other sections add to them.
        if (!state_.library.declaring.empty()) {
            section("types", [this] { write_types(); });
        }
        section("prefabs", [this] { write_prefabs(); });
        section("prefab_groups", [this] { write_groups(); });
        section("files", [this] { write_files(); });
        text_ += "}\n";
        return std::move(text_);
    }

private:
    Value number(Actor actor) override {
        return core::is_subsystem(actor) ? Value{actor.name()} : Value{actor.id()};
    }

    Value number(Ticket ticket) override { return core::id_of(ticket); }

    [[nodiscard]] Value spelled(const std::string& file) const {
        return file.empty() ? Value{} : Value{state_.game.spell(file_, file)};
    }

    void section(std::string_view key, const std::function<void()>& write_lines) {
        text_ += fmt::format(",\n\"{}\": [", key);
        separator_ = "\n";
        write_lines();
        text_ += ']';
    }

    void line(const Value& entry) {
        text_ += std::exchange(separator_, ",\n");
        append_json(text_, entry);
    }

    Map header() {
        const core::Clock& clock = core::clock_of(world_);
        const Game& game = state_.game;
        Map named;
        for (const auto& [name, prefab] : state_.library.named) {
            named.emplace_back(name, reference(handle_of(prefab)));
        }
        return {{"step", clock.steps},
                {"ticks", clock.ticks},
                {"steps_per_second", clock.steps_per_second},
                {"rate_since_tick", clock.ticks_then},
                {"rate_since_time", clock.time_then},
                {"paused", clock.paused},
                {"seed", core::seed_of(world_)},
                {"folder", name_of(path_of(full_path(file_)).parent_path())},
                {"game", Map{{"id", game.id().empty() ? Value{} : Value{game.id()}},
                             {"scene", spelled(game.first_scene())},
                             {"record", game.records_runs}}},
                {"scene", spelled(state_.library.scene_file)},
                {"named_prefabs", std::move(named)}};
    }

    /// The update order of each type whose behaviours do not update in the order of their actors'
    /// ids.
    Map update_orders(unsigned lane) {
        Map orders;
        for (const core::Type& type : core::catalog_of(world_).types()) {
            const std::vector<Actor> order = type.description->update != nullptr
                                                 ? core::update_order(world_, lane, type)
                                                 : std::vector<Actor>{};
            if (!std::is_sorted(order.begin(), order.end())) {
                List ids;
                for (const Actor actor : order) {
                    ids.push_back(reference(actor));
                }
                orders.emplace_back(type.name, std::move(ids));
            }
        }
        return orders;
    }

    void write_lanes() {
        for (unsigned lane = 0; lane < ext::lane_count(world_); ++lane) {
            const core::LaneState state = core::lane_state(world_, lane);
            // Written as text, since many JSON tools would round such numbers.
            List random;
            for (const std::uint64_t word : state.random) {
                random.emplace_back(hash_text(word));
            }
            line(Map{{"name", state.name},
                     {"last_actor", state.last_actor},
                     {"discarded", state.discarded},
                     {"last_ticket", state.last_ticket},
                     {"random", std::move(random)},
                     {"order", update_orders(lane)}});
        }
    }

    void write_subsystems() {
        for (const Subsystem* subsystem : core::started_subsystems(world_)) {
            const core::Type& type = core::catalog_of(world_).type_of(*subsystem);
            line(Map{{"fields", fields(type, *subsystem)},
                     {"untouched", core::is_untouched(world_, type)},
                     {"links", links(subsystem->actor())}});
        }
    }

    void write_replaced_settings() {
        for (const Assignment& setting : state_.replaced_settings) {
            line(Map{{"type", setting.type->name},
                     {"property", setting.field->name},
                     {"value", field(*setting.field, setting.value)}});
        }
    }

    void write_actors() {
        for (unsigned lane = 0; lane < ext::lane_count(world_); ++lane) {
            core::each_actor(world_, lane, [this](Actor each) { line(actor(each)); });
            for (const core::QueueEntry& entry : core::undelivered(world_, lane)) {
                if (entry.kind == detail::EntryKind::last_word) {
                    line(actor(entry.target));
                }
            }
        }
    }

    void write_tickets() {
        for (unsigned lane = 0; lane < ext::lane_count(world_); ++lane) {
            for (const core::TicketState& each : core::tickets_of(world_, lane)) {
                line(ticket(each));
            }
        }
    }

    Value target_of(const core::QueueEntry& entry) {
        return entry.kind == detail::EntryKind::tagged ? Value{entry.tag}
               : entry.listener != Ticket{}            ? reference(entry.listener)
                                                       : reference(entry.target);
    }

    void write_queues() {
        for (unsigned lane = 0; lane < ext::lane_count(world_); ++lane) {
            for (const core::QueueEntry& entry : core::undelivered(world_, lane)) {
                Map saved{{"lane", lane},
                          {"errand", entry.kind},
                          {"to", target_of(entry)},
                          {"from", reference(entry.sender)}};
                if (entry.message.type() != nullptr) {
                    add_message(saved, *entry.message.type(), entry.message.data());
                }
                line(saved);
            }
        }
    }

    void write_bindings() {
        for (const core::Binder& each : core::bindings_of(world_)) {
            line(binding(each));
        }
    }

    void write_posts(const std::vector<std::pair<Actor, AnyMessage>>& posts) {
        for (const auto& [to, message] : posts) {
            Map saved{{"to", reference(to)}};
            add_message(saved, *message.type(), message.data());
            line(saved);
        }
    }

    void write_types() {
        for (const std::string& declaring : state_.library.declaring) {
            line(file(declaring));
        }
    }

    void write_prefabs() {
        for (const Prefab& prefab : attached_.prefabs) {
            const StoredPrefab& stored = stored_prefab(prefab);
            if (!stored.group) {
                line(Map{{"file", file(stored.file)}});
                continue;
            }
            const auto group = std::ranges::find(groups_, stored.group.get()) - groups_.begin();
            if (group == std::ssize(groups_)) {
                groups_.push_back(stored.group.get());
            }
            line(Map{{"group", group}, {"name", stored.name()}});
        }
    }

    void write_groups() {
        for (const PrefabGroup* group : groups_) {
            text_ += std::exchange(separator_, ",\n");
            begin_group(group->file, group->json);
            const char* before = R"(, "included": [)";
            for (const auto& [beside, prefabs] : group->included) {
                text_ += std::exchange(before, ", ");
                begin_group(beside, prefabs);
                text_ += '}';
            }
            text_ += group->included.empty() ? "}" : "]}";
        }
    }

    void begin_group(const std::string& beside, const std::string& prefabs) {
        text_ += R"({"beside": )";
        append_json(text_, spelled(beside));
        text_.append(R"(, "prefabs": )").append(prefabs);
    }

    void write_files() {
        for (const AssetPath& each : attached_.files) {
            std::error_code absent;
            const std::string file = state_.game.expand(each.path);
            const bool optional = state_.library.optional_files.contains(each.path) &&
                                  !state_.library.named_files.contains(each.path);
            // Players delete and rename the saves that a wire names, including this save.
            const bool needed =
                !optional && std::filesystem::exists(path_of(file), absent) && !is_save(file);
            line(Map{{"path", spelled(file)},
                     {"exists", needed},
                     {"known_as", state_.game.portable_name(each.path)}});
        }
    }

    SceneState& state_;
    const Attachments& attached_;
    const std::string& file_;
    std::vector<const PrefabGroup*> groups_;
    std::string text_;
    const char* separator_ = "";
};

}  // namespace

std::string save_text(World& world, const std::string& file) {
    core::require_outermost(world, "save_game");
    const core::ProfileScope timed{core::world_track(world), "save", "file"};
    Attachments attachments;
    return SaveWriter{world, attachments, file}.write(core::await_posts(world));
}

std::string snapshot_text(World& world, const std::string& file) {
    Attachments attachments;
    return SaveWriter{world, attachments, file}.write({});
}

}  // namespace troupe::scene
