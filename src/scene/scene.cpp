#include <troupe/scene/scene.hpp>

#include "scene/file_paths.hpp"
#include "scene/live/following.hpp"
#include "scene/saves.hpp"
#include "scene/scene_build.hpp"
#include "scene/scene_state.hpp"
#include "scene/trial_world.hpp"

#include <troupe/scene/save.hpp>

#include <algorithm>

namespace troupe {
namespace {

using namespace detail;

/// Makes one of each prefab beside the scene, since a spawn may be its first use.
void check_prefabs(Load& load, Builder::Paths paths) {
    for (const auto& prefab : load.promised()) {
        if (const auto blueprint = prefab->blueprint; blueprint && !load.incomplete) {
            // A prefab that the scene uses has had its errors, under its instance's path.
            Faults trial;
            Assembly assembly{load.world};
            Builder builder{load.world, assembly, trial, paths};
            builder.create(*blueprint, {}, prefab->name(), blueprint->tags);
            builder.fill();
            builder.check_wires();
            load.faults.add_elsewhere(trial);
        }
    }
}

/// Makes each region's scene under the first actor that names it, and takes it back.
void check_regions(Load& load, const Builder& outer, std::set<std::string>& tried,
                   std::uint32_t depth) {
    for (const auto& [holder, file] : outer.held_scenes()) {
        if (load.incomplete || depth == load.world.limits().prefab_nesting ||
            !tried.insert(file).second) {
            continue;
        }
        const ScenePlan plan = read_scene(load, file);
        if (plan.is_save) {
            load.faults.error(place_of_file(file), "this is a save, and a Region needs a scene");
        }
        Assembly assembly{load.world};
        const SceneRoot under{load.world, holder};
        Builder builder{load.world, assembly, load.faults};
        for (const auto& root : load.incomplete ? decltype(plan.roots){} : plan.roots) {
            builder.create(*root, holder, plan.name_of(*root), root->tags);
        }
        builder.fill();
        builder.check_wires();
        check_regions(load, builder, tried, depth + 1);
    }
}

}  // namespace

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
    if (is_save(file) || !add_scene(world, file, nullptr)) {
        load_game(world, file);
    }
}

std::vector<Fault> check_scene(const Registry& registry, const std::string& file,
                               const Limits& limits) {
    return faults_of(registry, file, limits, {});
}

std::vector<Fault> detail::faults_of(const Registry& registry, const std::string& file,
                                     const Limits& limits, const Reading& reading) {
    if (is_save(file)) {
        return check_save(registry, file, limits);
    }
    std::vector<Fault> logged;
    const auto log = [&](Severity severity, std::string_view text) {
        if (severity != Severity::info) {
            logged.push_back({.severity = severity, .file = file, .message = std::string{text}});
        }
    };
    TrialWorld world{registry, limits, log};
    std::vector<Fault> faults;
    try {
        Load load{world};
        load.reading = reading;
        const ScenePlan plan = read_scene(load, file);
        if (plan.is_save) {
            return check_save(registry, file, limits);
        }
        const bool scene = plan.single_name.empty();
        SceneBuild build{load, plan, scene ? Builder::Paths::strict : Builder::Paths::prefab_alone};
        build.builder.check_wires();
        check_prefabs(load, scene ? Builder::Paths::prefab_in_scene : Builder::Paths::prefab_alone);
        std::set<std::string> tried;
        if (scene) {
            check_regions(load, build.builder, tried, 0);
        }
        faults = load.faults.list();
    } catch (const SceneError& error) {
        faults = error.faults();
    }
    faults.insert(faults.end(), logged.begin(), logged.end());
    return faults;
}

Prefab load_prefab(World& world, const std::string& name_or_file) {
    std::error_code absent;
    return find_prefab(world, name_or_file, std::filesystem::exists(path_of(name_or_file), absent));
}

}  // namespace troupe
