#include <troupe/ext/scenes.hpp>

#include "core/exclusive_lock.hpp"
#include "create/scene_state.hpp"
#include "json/parser.hpp"
#include "scene/file_paths.hpp"
#include "scene/source_text.hpp"

#include <troupe/ext/files.hpp>
#include <troupe/ext/json.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace troupe::ext {

using scene::scene_state;

Connection on_instance(World& world, std::function<void(Actor, const Prefab&)> listener) {
    const core::ExclusiveLock lock{world};
    auto& signal = scene_state(world).on_instance;
    signal.forget_disconnected();
    return signal.connect(std::move(listener));
}

Connection after_load(World& world, std::function<void()> listener) {
    const core::ExclusiveLock lock{world};
    return scene_state(world).after_load.connect(std::move(listener));
}

std::uint64_t load_count(World& world) {
    return scene_state(world).loads;
}

Value parse_json(std::string text) {
    return json::parse_value(std::move(text));
}

Value read_json(const std::string& file) {
    const auto refuse = [](const json::Place& place, const std::string& message) {
        const json::Location at = place.source->locate(place.offset);
        throw Error{fmt::format("{}:{}:{}: {}", place.source->file(), at.line, at.column, message)};
    };
    const Limits limits;
    json::Tape tape;
    try {
        tape.source = scene::source_of(file, read_file(path_of(file)), limits);
    } catch (const json::PlacedError& error) {
        refuse(error.place(), error.what());
    }
    return json::parse(tape, tape.source->text(), limits.json_nesting, refuse).value().to_value();
}

std::string scene_file(World& world) {
    return scene_state(world).library.scene_file;
}

std::map<std::string, std::string> source_files(World& world) {
    std::map<std::string, std::string> files;
    const auto add = [&](const std::string& file) {
        files.emplace(scene::file_from(scene_file(world), file), file);
    };
    for (const auto& [file, prefab] : scene_state(world).library.files) {
        if (scene::is_json_file(file)) {
            add(file);
        }
    }
    std::ranges::for_each(scene_state(world).library.included, add);
    for (const auto& [listed, scripts] : scene_state(world).declared.scripts) {
        std::ranges::for_each(std::views::keys(scripts->texts), add);
    }
    return files;
}

std::string name_from_scene(World& world, const std::string& file) {
    return path_of(file).is_absolute() ? scene_state(world).game.spell(scene_file(world), file)
                                       : file;
}

std::string file_from_scene(World& world, const std::string& name) {
    const std::string file = scene_state(world).game.expand(name);
    return file.empty() || file != name ? file : scene::file_beside(scene_file(world), name);
}

std::string first_scene_file(World& world) {
    return scene_state(world).game.first_scene();
}

bool is_game_file(World& world, const std::string& file) {
    const scene::SceneState& state = scene_state(world);
    const std::string plain = name_of(path_of(file).lexically_normal());
    std::error_code absent;
    return (scene::name_under(state.game.folder(), plain) ||
            state.library.named_files.contains(plain)) &&
           !state.game.is_users(plain) && std::filesystem::is_regular_file(path_of(plain), absent);
}

std::string prefab_key(World& world, const Prefab& prefab) {
    if (!prefab) {
        return {};
    }
    const scene::StoredPrefab& stored = scene::stored_prefab(prefab);
    return stored.group ? stored.name() : scene::file_from(scene_file(world), stored.file);
}

std::vector<Prefab> loaded_prefabs(World& world) {
    std::vector<Prefab> prefabs;
    for (const auto& known : scene_state(world).library.all) {
        if (const auto stored = known.lock(); stored && stored->blueprint) {
            prefabs.push_back(scene::handle_of(stored));
        }
    }
    return prefabs;
}

Prefab loaded_prefab(World& world, std::string_view key) {
    const scene::PrefabLibrary& library = scene_state(world).library;
    if (const auto named = library.named.find(key); named != library.named.end()) {
        return scene::handle_of(named->second);
    }
    for (const auto& [file, stored] : library.files) {
        if (Prefab prefab = scene::handle_of(stored); prefab_key(world, prefab) == key) {
            return prefab;
        }
    }
    return {};
}

bool prefab_has(const Prefab& prefab, const meta::BehaviourDescription& type) {
    const scene::Blueprint* blueprint =
        prefab ? scene::stored_prefab(prefab).blueprint.get() : nullptr;
    return blueprint != nullptr && blueprint->recipe->table->place(type) >= 0;
}

std::vector<Value> scheduled_inputs(World& world, const meta::MessageDescription& type) {
    std::vector<Value> all;
    for (auto [due, end] = scene_state(world).inputs.equal_range(world.steps()); due != end;
         ++due) {
        if (due->second.type != nullptr && due->second.type->id == type.id) {
            Value::Map fields;
            for (const scene::Assignment& part : due->second.with) {
                fields.emplace_back(part.field->name, part.value);
            }
            all.emplace_back(std::move(fields));
        }
    }
    return all;
}

std::optional<std::string> objection_to_writing(World& world, const std::string& file) {
    return scene_state(world).game.objection_to_writing(file);
}

}  // namespace troupe::ext
