#include <troupe/scene/scene.hpp>

#include "scene/file_paths.hpp"
#include "scene/live/following.hpp"
#include "scene/saves.hpp"
#include "scene/scene_build.hpp"
#include "scene/scene_state.hpp"

#include <troupe/scene/save.hpp>

#include <algorithm>

namespace troupe {
using namespace detail;

bool detail::add_scene(World& world, const std::string& file, Following* following) {
    const Alone alone{world};
    std::unique_ptr<Assembly> assembly;
    {
        Load load{world};
        load.reading = following != nullptr ? following->reading : Reading{};
        const ScenePlan plan = read_scene(load, file);
        // Some tool may have put a save's keys in another order.
        if (plan.is_save) {
            return false;
        }
        SceneBuild build{load, plan};
        if (following != nullptr) {
            load.faults.throw_if_failed();
            load.shelve();
            following->on_load(file, load, plan, build.builder.actors());
        } else {
            load.keep();
        }
        assembly = std::move(build.assembly);
        std::ranges::move(build.settings.keep(),
                          std::back_inserter(scene_state(world).replaced_settings));
        for (const auto& [name, prefab] : plan.prefabs) {
            load.library.named.insert_or_assign(name, prefab);
        }
        load.library.scene_file = full_path(file);
        scene_state(world).game.enter_scene(load.library.scene_file, plan.game_id);
        if (plan.seed) {
            offer_seed(world, *plan.seed);
        }
        if (plan.steps_per_second) {
            offer_steps_per_second(world, *plan.steps_per_second);
        }
    }
    assembly->finish();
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
