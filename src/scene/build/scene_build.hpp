#pragma once

#include "build/builder.hpp"
#include "build/subsystem_settings.hpp"
#include "read/scene_reader.hpp"

namespace troupe::scene {

/// A scene's actors and settings, made but not started. They are taken back at its end, unless the
/// settings are kept and the assembly is finished. Faults are left in the load.
struct SceneBuild {
    SceneBuild(Load& load, const ScenePlan& plan, Builder::Paths paths = Builder::Paths::strict);

    SubsystemSettings settings;
    std::unique_ptr<core::SpawnBatch> batch;
    Builder builder;
};

struct LiveTracker;

/// `load_scene`, for a file that is not a save: it says whether that was so. `tracker` may be
/// null.
bool add_scene(World& world, const std::string& file, LiveTracker* tracker);

}  // namespace troupe::scene
