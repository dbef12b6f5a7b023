#include <troupe/scene/scene.hpp>

#include "scene/builder.hpp"
#include "scene/file_paths.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_state.hpp"
#include "scene/subsystem_settings.hpp"

#include <fmt/core.h>

namespace troupe {
namespace {

using namespace detail;

void build(Load& load, const ScenePlan& plan, Assembly& assembly, SubsystemSettings& settings) {
    if (load.incomplete) {
        return;
    }
    const bool single = !plan.single_name.empty();
    if (!single && load.world.statistics().actors > 0) {
        // Under another name it would load, but the scene's paths would lead to the older actor.
        for (const auto& root : plan.roots) {
            if (!root->name.empty() && load.world.find("/" + root->name)) {
                load.faults.error(
                    root->place,
                    fmt::format(R"(the world already has an actor "/{}")", root->name));
            }
        }
    }
    settings.write_plain();
    Builder builder{load.world, assembly, load.faults};
    for (const auto& root : plan.roots) {
        builder.create(*root, {}, single ? plan.single_name : root->name, root->tags);
    }
    settings.write_references();
    builder.fill();
}

}  // namespace

void load_scene(World& world, const std::string& file) {
    std::optional<Assembly> assembly;
    {
        Load load{world};
        const ScenePlan plan = read_scene(load, file);
        SubsystemSettings settings{world, plan, load.faults};
        build(load, plan, assembly.emplace(world), settings);
        load.keep();
        settings.keep();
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
}

std::vector<Fault> check_scene(const Registry& registry, const std::string& file,
                               const Limits& limits) {
    std::vector<Fault> logged;
    const auto log = [&](Severity severity, std::string_view text) {
        if (severity != Severity::info) {
            logged.push_back({.severity = severity, .file = file, .message = std::string{text}});
        }
    };
    World world{registry, {.threads = 1, .limits = limits, .log = log}};
    std::vector<Fault> faults;
    try {
        Load load{world};
        const ScenePlan plan = read_scene(load, file);
        SubsystemSettings settings{world, plan, load.faults};
        Assembly assembly{world};
        build(load, plan, assembly, settings);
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
