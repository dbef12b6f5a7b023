#include "read/scene_reader.hpp"

#include "read/actor_reader.hpp"
#include "read/preamble.hpp"
#include "scene/file_paths.hpp"
#include "scene/game.hpp"

namespace troupe::scene {
namespace {

constexpr std::array<std::string_view, 2> game_keys{"id", "record"};
constexpr std::array<std::string_view, 2> setting_keys{"seed", "steps_per_second"};

std::vector<std::string_view> keys_of(Json object) {
    std::vector<std::string_view> keys;
    for (const Json key : object) {
        keys.push_back(key.text());
    }
    return keys;
}

void read_game(Document& document, Json game, ScenePlan& plan) {
    const auto [id, record] = document.members(
        game, game_keys, [&](Json key) { document.unknown_key(key, R"("game")", game_keys); });
    if (document.has(id, JsonKind::string, R"("id")") &&
        document.faults.attempt(id->place(), [text = id->text()] { check_game_id(text); })) {
        document.load.game_id = plan.game_id = id->text();
    }
    if (document.has(record, JsonKind::boolean, R"("record")")) {
        plan.records_runs = record->to_value().as<bool>();
        if (plan.records_runs) {
            document.faults.attempt(
                record->place(), [&] { expand_user(document.load.game_id, "user://recordings"); });
        }
    }
}

void read_settings(Document& document, Json settings, ScenePlan& plan) {
    const auto [seed, rate] = document.members(settings, setting_keys, [&](Json key) {
        document.unknown_key(key, R"("settings")", setting_keys);
    });
    if (seed) {
        plan.seed = document.number<std::uint64_t>(*seed, "seed", {}, {});
    }
    if (rate) {
        plan.steps_per_second = document.number<double>(*rate, "steps_per_second", 0.001, 1e6);
    }
}

/// A later file's setting replaces an earlier file's, but maps are merged by key.
void merge_setting(Assignment setting, std::vector<Assignment>& settings) {
    const auto earlier = std::ranges::find_if(settings, [&](const Assignment& other) {
        return other.type == setting.type && other.field == setting.field;
    });
    if (earlier == settings.end()) {
        settings.push_back(std::move(setting));
        return;
    }
    if (inherit_entries(setting.value, earlier->value)) {
        setting.references |= earlier->references;
    }
    *earlier = std::move(setting);
}

void read_subsystems(Document& document, Json subsystems, ScenePlan& plan) {
    for (const Json name : subsystems) {
        document.faults.throw_if_full();
        if (document.skips_subsystem(name, name.text())) {
            continue;
        }
        const core::Type* type = nullptr;
        document.faults.attempt(name.place(),
                                [&] { type = &document.catalog.subsystem(name.text()); });
        if (type != nullptr &&
            document.expect(name.value(), JsonKind::object, "a subsystem's settings")) {
            std::erase_if(plan.subsystems,
                          [type](const auto& named) { return named.first == type; });
            plan.subsystems.emplace_back(type, name.place());
            std::vector<Assignment> own;
            for (const Json key : name.value()) {
                document.add_property(*type, key, own, 0);
            }
            for (Assignment& setting : own) {
                merge_setting(std::move(setting), plan.settings);
            }
        }
    }
    const auto order = document.catalog.subsystems();
    const auto rank = [&](const core::Type* type) { return std::ranges::find(order, type); };
    std::ranges::sort(plan.subsystems, {}, [&](const auto& named) { return rank(named.first); });
    std::ranges::sort(plan.settings, {}, [&](const Assignment& setting) {
        return std::pair{rank(setting.type),
                         std::ranges::find(setting.type->fields, setting.field)};
    });
}

void read_whole_scene(Document& document, Json root, ScenePlan& plan) {
    const auto [game, settings, subsystems, prefabs, actors, version, schema, include, messages,
                scripts] = document.members(root, scene_keys, [&](Json key) {
        document.unknown_key(key, "a scene", scene_keys);
    });
    document.check_version(version, schema);
    const std::vector<Layer> files = read_preamble(document, root);
    plan.prefabs = document.named;
    // The game's id comes first, since a setting may name a file under "user://".
    for (const auto& [key, read] : {std::pair{"game", &read_game},
                                    {"settings", &read_settings},
                                    {"subsystems", &read_subsystems}}) {
        for (const auto& [holder, object] : files) {
            if (const auto section = object.find(key);
                holder->has(section, JsonKind::object, '"' + std::string{key} + '"')) {
                read(*holder, *section, plan);
                plan.sets_world |= holder == &document && section->size() > 0;
            }
        }
    }
    if (const std::string& name = document.load.reading.prefab; !name.empty()) {
        if (const auto prefab = prefabs ? prefabs->find(name) : prefabs) {
            plan.single_name = actor_name_for(name + ".json");
            plan.roots.push_back(read_actor(document, *prefab, Top::prefab));
            std::erase(plan.roots, nullptr);
        }
    } else if (document.has(actors, JsonKind::list, R"("actors")")) {
        const Child list = read_actors(document, *actors);
        plan.roots.reserve(list.blueprint->children.size());
        for (const Child& child : list.blueprint->children) {
            plan.roots.push_back(child.blueprint);
        }
        if (list.span.size > 0) {
            plan.text = document.tape.source;
            plan.list = list;
        }
    }
}

}  // namespace

bool holds_one_actor(const core::Catalog& catalog, std::span<const std::string_view> keys) {
    const auto own_keys = std::span{scene_keys}.first(5);
    return std::ranges::find_first_of(keys, own_keys) == keys.end() &&
           std::ranges::any_of(keys, [&](auto key) { return is_actor_key(catalog, key); });
}

std::string actor_name_for(const std::string& file) {
    std::string name = name_of(path_of(file).stem());
    try {
        core::check_name(name);
    } catch (const Error&) {
        std::ranges::replace_if(
            name, [](unsigned char byte) { return byte < '0' || (byte > '9' && byte < 'A'); }, '_');
    }
    return name;
}

ScenePlan read_scene(Load& load, const std::string& file) {
    ScenePlan plan;
    const Place whole = place_of_file(file);
    std::shared_ptr<const Blueprint> single;
    if (!load.text_override(file) && !is_json_file(file)) {
        single = load.blueprint_of(*load.prefab_file(file, whole), whole);
        plan.single_name = actor_name_for(file);
    } else if (const auto opened = load.open(file, whole)) {
        if (opened->root.find("save")) {
            plan.is_save = true;
        } else if (holds_one_actor(opened->document.catalog, keys_of(opened->root))) {
            single = read_actor(opened->document, opened->root, Top::file);
            plan.single_name = single->name.empty() ? actor_name_for(file) : single->name;
        } else {
            read_whole_scene(opened->document, opened->root, plan);
        }
    }
    if (single) {
        plan.roots.push_back(std::move(single));
    }
    load.read_promised();
    load.close_documents();
    return plan;
}

}  // namespace troupe::scene
