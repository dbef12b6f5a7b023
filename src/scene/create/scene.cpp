#include <troupe/scene/scene.hpp>

#include "core/profile.hpp"
#include "create/scene_build.hpp"
#include "create/scene_state.hpp"
#include "live/live_tracker.hpp"
#include "save/saves.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/save.hpp>

#include <algorithm>

namespace troupe {
using namespace scene;

bool scene::add_scene(World& world, const std::string& file, LiveTracker* tracker) {
    const core::ExclusiveLock lock{world};
    std::unique_ptr<core::ActorBatch> batch;
    // A behaviour may load a scene while lanes run, and the time is then its own.
    const core::ProfileScope timed{
        ext::lanes_are_running(world) ? nullptr : core::world_track(world), "load scene", "file"};
    {
        Load load{world};
        load.reading = tracker != nullptr ? tracker->reading : LoadOptions{};
        const ScenePlan plan = read_scene(load, file);
        // A tool may have reordered a save's keys, so that `is_save` did not recognise it.
        if (plan.is_save) {
            return false;
        }
        SceneBuild build{load, plan};
        if (tracker != nullptr) {
            load.faults.throw_if_failed();
            load.add_to_library();
            tracker->on_load(file, load, plan, build.builder.actors());
        } else {
            load.keep();
        }
        batch = std::move(build.batch);
        std::ranges::move(build.settings.keep(),
                          std::back_inserter(scene_state(world).replaced_settings));
        for (const auto& [name, prefab] : plan.prefabs) {
            load.library.named.insert_or_assign(name, prefab);
        }
        load.library.scene_file = full_path(file);
        scene_state(world).game.enter_scene(load.library.scene_file, plan.game_id);
        scene_state(world).game.records_runs |= plan.records_runs;
        if (plan.seed) {
            core::offer_seed(world, *plan.seed);
        }
        if (plan.steps_per_second) {
            core::offer_steps_per_second(world, *plan.steps_per_second);
        }
    }
    batch->finish();
    return true;
}

void load_scene(World& world, const std::string& file) {
    const std::string path = scene_state(world).game.expand(file);
    if (is_save(path) || !add_scene(world, path, nullptr)) {
        load_game(world, path);
    }
}

Prefab load_prefab(World& world, const std::string& name_or_file) {
    std::error_code absent;
    return find_prefab(world, name_or_file, std::filesystem::exists(path_of(name_or_file), absent));
}

}  // namespace troupe
