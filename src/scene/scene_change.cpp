// What `LoadScene`, `SaveGame` and `LoadGame` do when the step ends.

#include "core/engine.hpp"
#include "scene/builder.hpp"
#include "scene/file_paths.hpp"
#include "scene/live/following.hpp"
#include "scene/saves.hpp"
#include "scene/scene_build.hpp"
#include "scene/scene_state.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::detail {
namespace {

/// Logs the errors, and says whether there were any.
bool log_errors(World& world, std::vector<Fault> faults) {
    std::erase_if(faults, [](const Fault& fault) { return fault.severity != Severity::error; });
    log_faults(world, faults);
    return !faults.empty();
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

bool SceneState::step_was_replayed() const {
    return world_.steps() <= Access::engine(world_).replay_end;
}

void SceneState::write_saves() {
    for (const std::string& file : std::exchange(wanted_saves, {})) {
        std::error_code absent;
        try {
            if (file.empty()) {
                throw Error{R"(SaveGame needs a "file")"};
            }
            if (step_was_replayed()) {
                continue;
            }
            const std::uintmax_t size = std::filesystem::file_size(path_of(file), absent);
            if (!absent && size > 0 && !is_save(file)) {
                throw Error{"SaveGame would overwrite " + file + ", which is not a save"};
            }
            save_game(world_, file);
        } catch (const std::exception& error) {
            world_.log(Severity::error, error.what());
        }
    }
}

void SceneState::load_saved(const std::string& file) {
    std::error_code absent;
    try {
        Source save;
        if (step_was_replayed()) {
            // The file may have been saved over since, so the recording has it.
            const auto recorded = recorded_saves.extract(world_.steps());
            save = recorded ? recorded.mapped() : nullptr;
        } else if (file.empty()) {
            world_.log(Severity::error, R"(LoadGame needs a "file")");
        } else if (!std::filesystem::exists(path_of(file), absent)) {
            world_.log(Severity::warning, "there is no save to load at " + file);
        } else {
            save = read_save(file, world_.limits());
        }
        if (save) {
            restore_save(world_, save, Arrival::same_run);
            ++loads;
            if (recorder) {
                recorder->add_save(*save);
            }
            world_.broadcast(GameLoaded{});
        }
    } catch (const SceneError& error) {
        log_errors(world_, error.faults());
    }
}

void SceneState::change_scene(Change change) {
    const bool recorded = step_was_replayed() && recorded_saves.contains(world_.steps());
    if (change.save || recorded || is_save(change.file)) {
        load_saved(change.file);
        return;
    }
    const std::string file = change.file.empty() ? library.scene_file : std::move(change.file);
    if (file.empty()) {
        world_.log(Severity::error, R"(LoadScene needs a "file", as no scene has been loaded)");
        return;
    }
    // Tried in a world of its own first, so that a faulty file leaves this one running.
    const Reading reading = following != nullptr ? following->reading : Reading{};
    if (log_errors(world_, faults_of(registry_of(world_), file, world_.limits(), reading))) {
        return;
    }
    ++loads;
    destroy_everything(world_);
    Faults refused;
    for (; !replaced_settings.empty(); replaced_settings.pop_back()) {
        const Assignment& setting = replaced_settings.back();
        assign(setting, *started_subsystem(world_, *setting.type), refused);
    }
    world_.pause(false);
    try {
        if (!add_scene(world_, file, following)) {
            load_game(world_, file);
        }
    } catch (const SceneError& error) {
        log_errors(world_, error.faults());
    }
}

}  // namespace troupe::detail
