#pragma once

#include "create/builder.hpp"
#include "create/subsystem_settings.hpp"
#include "read/scene_reader.hpp"

namespace troupe::scene {

/// A scene's actors and settings, made but not started. The destructor rolls them back, unless the
/// settings have been kept and the batch finished. Faults are left in the load.
struct SceneBuild {
    SceneBuild(Load& load, const ScenePlan& plan, Builder::Paths paths = Builder::Paths::strict);

    SubsystemSettings settings;
    std::unique_ptr<core::ActorBatch> batch;
    Builder builder;
};

struct LiveTracker;

/// Implements `load_scene` for a scene file. Returns false if the file turns out to be a save.
/// `tracker` may be null.
bool add_scene(World& world, const std::string& file, LiveTracker* tracker);

}  // namespace troupe::scene
