// Replaces a running world's scene, for `LoadScene`.

#include "scene/builder.hpp"
#include "scene/scene_state.hpp"

namespace troupe::detail {
namespace {

/// Logs the errors, and says whether there were any.
bool log_errors(World& world, const std::vector<Fault>& faults) {
    bool failed = false;
    for (const Fault& fault : faults) {
        if (fault.severity == Severity::error) {
            world.log(fault.severity, fault.text());
            failed = true;
        }
    }
    return failed;
}

void destroy_everything(World& world) {
    // A `stop` may spawn debris. That goes too, but a chain of it is not followed for ever.
    constexpr int rounds = 16;
    for (int round = 0; round < rounds && world.statistics().actors > 0; ++round) {
        const std::vector<Actor> roots = world.roots();
        for (std::size_t index = roots.size(); index-- > 0;) {
            roots[index].destroy();
        }
    }
}

}  // namespace

void SceneState::change_scene() {
    const std::string file = next_scene->empty() ? library.scene_file : *next_scene;
    next_scene.reset();
    if (file.empty()) {
        world_.log(Severity::error, R"(LoadScene needs a "file", as no scene has been loaded)");
        return;
    }
    // Tried in a world of its own first, so that a faulty file leaves this one running.
    if (log_errors(world_, check_scene(registry_of(world_), file, world_.limits()))) {
        return;
    }
    destroy_everything(world_);
    Faults refused;
    for (; !replaced_settings.empty(); replaced_settings.pop_back()) {
        const Assignment& setting = replaced_settings.back();
        assign(setting, *started_subsystem(world_, *setting.type), refused);
    }
    world_.pause(false);
    try {
        load_scene(world_, file);
    } catch (const SceneError& error) {
        log_errors(world_, error.faults());
    }
}

}  // namespace troupe::detail
