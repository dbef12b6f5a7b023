#include "create/scene_build.hpp"

#include <fmt/core.h>

namespace troupe::scene {

SceneBuild::SceneBuild(Load& load, const ScenePlan& plan, Builder::Paths paths)
    : settings{load.world, plan, load.faults},
      batch{std::make_unique<core::ActorBatch>(load.world)},
      builder{load.world, *batch, load.faults, paths} {
    if (load.incomplete) {
        return;
    }
    const bool single = !plan.single_name.empty();
    if (!single && load.world.statistics().actors > 0) {
        // A root whose name is taken could be renamed, but the scene's paths would then lead to the
        // older actor.
        for (const auto& root : plan.roots) {
            if (!root->name.empty() && load.world.find("/" + root->name)) {
                load.faults.error(
                    root->place,
                    fmt::format(R"(the world already has an actor "/{}")", root->name));
            }
        }
    }
    if (single && load.reading.prefab_alone) {
        builder.skip_outside_paths();
    }
    settings.write_plain();
    for (const auto& root : plan.roots) {
        builder.create_soon(*root, {}, plan.name_of(*root), root->tags, root->lane);
    }
    builder.create_waiting();
    settings.write_references();
    builder.fill();
}

}  // namespace troupe::scene
