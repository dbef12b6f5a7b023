#include <troupe/scene/save.hpp>

#include "core/profile.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"
#include "read/load.hpp"
#include "save/save_attachments.hpp"
#include "save/save_reader.hpp"
#include "scene/file_paths.hpp"
#include "scene/trial_world.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

#include <iostream>

namespace troupe {
namespace scene {
namespace {

Json parse_save(Tape& tape, const Limits& limits, Faults& faults) {
    const std::string_view text = tape.source->text();
    Faults syntax;
    // Values start a few levels down, and each level of an untyped map takes three levels of JSON.
    const auto root = parse_json(tape, text, 4ULL * limits.json_nesting, syntax);
    if (syntax.failed() || !root) {
        const std::size_t last = text.find_last_not_of(" \t\r\n");
        if (last == std::string_view::npos || !text.substr(0, last + 1).ends_with("]}") ||
            text.find("\"files\"") == std::string_view::npos) {
            faults.give_up({tape.source, static_cast<std::uint32_t>(last + 1)},
                           "this save is cut short, and cannot be loaded");
        }
        throw SceneError{syntax.list()};
    }
    const std::optional<Json> version = root->find("troupe");
    if (!root->find("save") || !version) {
        faults.give_up(root->place(), "this is not a save");
    }
    if (version->to_value() != Value{1} && version->to_value() != Value{save_version}) {
        faults.give_up(version->place(),
                       fmt::format("this save has format {}, and this Troupe reads up to {}; "
                                   "use a newer Troupe",
                                   version->to_value().text(), save_version));
    }
    return *root;
}

SavedEntry root_of(Document& document, Json json) {
    return {document,
            json,
            {"troupe", "save", "lanes", "subsystems", "replaced_settings", "actors", "tickets",
             "queue", "bindings", "posts", "prefabs", "prefab_groups", "files", "types"}};
}

SavedEntry header_of(Document& document, const SavedEntry& root) {
    return {document,
            root.at("save"),
            {"step", "ticks", "steps_per_second", "rate_since_tick", "rate_since_time", "paused",
             "seed", "folder", "game", "scene", "named_prefabs"}};
}

/// Leaves the world ready to start. The world is cleared only once the save's files have been read,
/// unless its types may change: its actors must stop with the code that they have run.
void restore_into(Load& load, const Source& save, Json json, RestoreMode mode) {
    Document& document = load.add_document(save);
    const SavedEntry root = root_of(document, json);
    const SavedEntry header = header_of(document, root);
    if (root.at("actors", JsonKind::list).size() > load.world.limits().actors_per_file) {
        load.too_many_actors(root.at("actors").place());
    }
    SavedPaths paths{document, header, mode};
    std::optional<core::DeviceState> devices;
    const auto clear_once = [&] {
        if (!devices) {
            devices.emplace(load.world);
            core::clear_world(load.world);
        }
    };
    const Attachments attachments = read_attachments(document, root, header, paths, clear_once);
    clear_once();
    paths.give_to(scene_state(load.world).game);
    const core::Deferral deferral{load.world};
    SaveReader reader{document, attachments, root, header, paths};
    reader.read(mode);
    if (mode == RestoreMode::same_run) {
        devices->restore();
    }
    if (core::is_trial(load.world)) {
        reader.try_stowed();
    }
}

/// `like` is the world that the registry is from, and may be null.
std::vector<Fault> try_out(const Registry& registry, const Limits& limits, const Game& game,
                           const Source& save, Json root, World* like) {
    TrialWorld scratch{registry, limits};
    scene_state(scratch).game = game;
    if (like != nullptr) {
        scene_state(scratch).declared = scene_state(*like).declared;
        scene_state(scratch).library.declaring = scene_state(*like).library.declaring;
    }
    Load load{scratch};
    restore_into(load, save, root, RestoreMode::new_run);
    return load.faults.list();
}

}  // namespace

bool is_save(const std::string& file) {
    std::string start = ext::try_read_file(path_of(file), {.max_bytes = 64}).value_or("");
    std::erase_if(start, [](unsigned char byte) { return byte <= ' ' || byte > '~'; });
    const std::size_t comma = start.find(',');
    return start.starts_with(R"({"troupe":)") && comma != std::string::npos &&
           start.substr(comma).starts_with(R"(,"save")");
}

Source read_save(const std::string& file, const Limits& limits) {
    Faults faults;
    Source source;
    faults.attempt(place_of_file(file), [&] { source = read_source(file, limits); });
    faults.throw_if_failed();
    return source;
}

void read_files_of_save(Load& load, const std::string& file) {
    Document& document = load.add_document(read_save(file, load.world.limits()));
    const SavedEntry root =
        root_of(document, parse_save(document.tape, load.world.limits(), load.faults));
    const SavedEntry header = header_of(document, root);
    SavedPaths paths{document, header, RestoreMode::new_run};
    read_attachments(document, root, header, paths, [] {});
}

void restore_save(World& world, const Source& save, RestoreMode mode) {
    core::require_outermost(world, "load_game");
    const core::ProfileScope timed{core::world_track(world), "load save", "file"};
    {
        Load load{world};
        Tape tape{save};
        const Json root = parse_save(tape, world.limits(), load.faults);
        try_out(ext::registry_of(world), world.limits(), scene_state(world).game, save, root,
                &world);
        ++scene_state(world).loads;
        restore_into(load, save, root, mode);
        load.keep();
        scene_state(world).first_save = mode == RestoreMode::new_run ? save : nullptr;
    }
    core::conclude(world);
}

void restore_snapshot(World& world, const Source& save) {
    {
        Load load{world};
        if (const LiveTracker* tracker = scene_state(world).tracker) {
            load.reading = tracker->reading;
        }
        Tape tape{save};
        ++scene_state(world).loads;
        restore_into(load, save, parse_save(tape, world.limits(), load.faults),
                     RestoreMode::new_run);
        load.faults.throw_if_failed();
        load.add_to_library();
    }
    core::conclude(world);
}

std::optional<std::string> objection_to_saving(const Game& game, const std::string& file) {
    std::error_code absent;
    const std::filesystem::path folder = path_of(file).parent_path();
    if (!folder.empty() && !game.is_users(file) && !std::filesystem::is_directory(folder, absent)) {
        return fmt::format("there is no folder {}", name_of(folder));
    }
    if (const auto size = std::filesystem::file_size(path_of(file), absent);
        !absent && size > 0 && !is_save(file)) {
        return fmt::format("it would overwrite {}, which is not a save", file);
    }
    return std::nullopt;
}

std::vector<Fault> check_save(const Registry& registry, const std::string& file,
                              const Limits& limits, const Game& game) {
    try {
        Faults faults;
        Tape tape{read_save(file, limits)};
        return try_out(registry, limits, game, tape.source, parse_save(tape, limits, faults),
                       nullptr);
    } catch (const SceneError& error) {
        return error.faults();
    }
}

}  // namespace scene

std::string user_file(World& world, const std::string& name) {
    return scene::scene_state(world).game.prepare(name);
}

void save_game(World& world, const std::string& name) {
    const std::string file = user_file(world, name);
    const std::string text = scene::save_text(world, file);
    if (file != "-") {
        ext::replace_file(scene::path_of(file), text);
    } else if (!(std::cout << text).flush()) {
        throw Error{"cannot write the save to standard output"};
    }
}

void load_game(World& world, const std::string& file) {
    if (scene::scene_state(world).recorder) {
        throw Error{"load_game cannot be recorded; send LoadGame to @world, which is"};
    }
    const std::string path = scene::scene_state(world).game.expand(file);
    scene::restore_save(world, scene::read_save(path, world.limits()), scene::RestoreMode::new_run);
}

}  // namespace troupe
