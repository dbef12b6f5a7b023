#pragma once

#include "scene/builder.hpp"
#include "scene/scene_reader.hpp"
#include "scene/subsystem_settings.hpp"

namespace troupe::detail {

/// A scene's actors and settings, made but not started. They are taken back at its end, unless the
/// settings are kept and the assembly is finished. Faults are left in the load.
struct SceneBuild {
    SceneBuild(Load& load, const ScenePlan& plan, Builder::Paths paths = Builder::Paths::strict);

    SubsystemSettings settings;
    std::unique_ptr<Assembly> assembly;
    Builder builder;
};

struct Following;

/// `load_scene`, for a file that is not a save: it says whether that was so. `following` may be
/// null.
bool add_scene(World& world, const std::string& file, Following* following);

}  // namespace troupe::detail
