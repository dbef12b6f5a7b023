#include "core/hash.hpp"
#include "scene/encoder.hpp"
#include "scene/file_paths.hpp"
#include "scene/json_writer.hpp"
#include "scene/saves.hpp"
#include "scene/scene_state.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {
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

    std::string write() {
        const std::vector<Inbox::Post> posts = engine_.inbox.await_all();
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
        // Last, since all the rest adds to them.
        section("prefabs", [this] { write_prefabs(); });
        section("prefab_groups", [this] { write_groups(); });
        section("files", [this] { write_files(); });
        text_ += "}\n";
        return std::move(text_);
    }

private:
    Value number(Actor actor) override {
        return is_subsystem(Access::key(actor)) ? Value{actor.name()} : Value{actor.id()};
    }

    Value number(Ticket ticket) override { return id_of(ticket); }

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
        const Clock& clock = engine_.clock;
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
                {"seed", engine_.seed},
                {"folder", name_of(path_of(full_path(file_)).parent_path())},
                {"game", Map{{"id", game.id().empty() ? Value{} : Value{game.id()}},
                             {"scene", spelled(game.first_scene())}}},
                {"scene", spelled(state_.library.scene_file)},
                {"named_prefabs", std::move(named)}};
    }

    /// For each type whose behaviours do not update in the order of their actors' ids.
    Map update_orders(Lane& lane) {
        Map orders;
        for (const Type& type : engine_.catalog.types()) {
            std::vector<Actor> order;
            if (type.description->update != nullptr) {
                lane.pool(type).each([&](const Behaviour& each) { order.push_back(each.actor()); });
            }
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
        for (Lane& lane : engine_.lanes()) {
            // As text, since many JSON tools would round such numbers.
            List random;
            for (const std::uint64_t word : Access::state(lane.random)) {
                random.emplace_back(hash_text(word));
            }
            line(Map{{"name", lane.name},
                     {"last_actor", lane.lifecycle.last_serial()},
                     {"discarded", lane.lifecycle.discarded()},
                     {"last_ticket", lane.tickets.last_serial()},
                     {"random", std::move(random)},
                     {"order", update_orders(lane)}});
        }
    }

    void write_subsystems() {
        for (const Subsystem* subsystem : engine_.start_order()) {
            const Type& type = engine_.type_of(*subsystem);
            line(Map{{"fields", fields(type, *subsystem)},
                     {"untouched", is_untouched(engine_, type)},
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
        for (Lane& lane : engine_.lanes()) {
            lane.actors.walk_all(
                [&](std::uint32_t slot) { line(actor(actor_in_slot(lane.home, slot))); });
            lane.queue.each([&](Envelope& entry) {
                if (entry.errand == Errand::last_word) {
                    line(actor(lane.actor(entry.target)));
                }
            });
        }
    }

    void write_tickets() {
        for (const Lane& lane : engine_.lanes()) {
            for (const Booking* each : lane.tickets.all()) {
                line(booking(lane, *each));
            }
        }
    }

    Value target_of(const Lane& lane, const Envelope& entry) {
        switch (entry.errand) {
        case Errand::tagged:
            return engine_.tag_names.name(entry.target);
        case Errand::listener:
        case Errand::release:
            return reference(Access::handle<Ticket>(lane.anchor, entry.target));
        default:
            return reference(lane.actor(entry.target));
        }
    }

    void write_queues() {
        for (const Lane& lane : engine_.lanes()) {
            lane.each_undelivered([&](Envelope& entry) {
                Map saved{{"lane", lane.number},
                          {"errand", Errand{entry.errand}},
                          {"to", target_of(lane, entry)},
                          {"from", reference(entry.from())}};
                if (entry.offset != 0) {
                    add_message(saved, message_with_id(entry.type), entry.message());
                }
                line(saved);
            });
        }
    }

    void write_bindings() {
        for (const LiveBinding& each : engine_.bindings.all()) {
            if (each.exists()) {
                line(binding(each));
            }
        }
    }

    void write_posts(const std::vector<Inbox::Post>& posts) {
        for (const Inbox::Post& post : posts) {
            if (exists(post.actor) && !post.failure) {
                Map saved{{"to", reference(post.actor)}};
                add_message(saved, *post.message.type(), post.message.data());
                line(saved);
            }
        }
    }

    void write_prefabs() {
        for (const Prefab& prefab : attached_.prefabs) {
            const auto& stored = dynamic_cast<const StoredPrefab&>(*Access::source(prefab));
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
            text_.append(std::exchange(separator_, ",\n")).append(R"({"beside": )");
            append_json(text_, spelled(group->file));
            text_.append(R"(, "prefabs": )").append(group->json).append("}");
        }
    }

    void write_files() {
        for (const AssetPath& each : attached_.files) {
            std::error_code absent;
            const std::string file = state_.game.expand(each.path);
            const bool optional = state_.library.optional_files.contains(each.path) &&
                                  !state_.library.named_files.contains(each.path);
            // Players delete and rename the saves that a wire names, this one among them.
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
    Access::engine(world).require_outermost("save_game");
    Attachments attachments;
    return SaveWriter{world, attachments, file}.write();
}

}  // namespace troupe::detail
