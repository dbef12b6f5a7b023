#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "create/builder.hpp"
#include "create/scene_build.hpp"
#include "create/scene_state.hpp"
#include "inspect/check.hpp"
#include "live/live_tracker.hpp"
#include "save/saves.hpp"
#include "scene/asset_store.hpp"
#include "scene/file_paths.hpp"

#include <troupe/scene/save.hpp>
#include <troupe/scene/world_control.hpp>

namespace troupe::scene {
namespace {

void destroy_everything(World& world) {
    // A `stop` may spawn debris, which is destroyed too, but only for a limited number of rounds.
    constexpr int rounds = 16;
    for (int round = 0; round < rounds && world.statistics().actors > 0; ++round) {
        const std::vector<Actor> roots = world.roots();
        for (std::size_t index = roots.size(); index-- > 0;) {
            roots[index].destroy();
        }
    }
}

}  // namespace

bool SceneChanger::step_was_replayed() const {
    return world_.steps() <= core::replay_end(world_);
}

/// The answer is posted as an input, so that a replay, which touches no save files, gets it too.
void SceneChanger::answer(const auto& message) {
    world_.post(world_.find("@world"), message);
}

void SceneChanger::write_save(SaveGame& wanted) {
    std::string& file = wanted.file.path;
    if (file.empty()) {
        throw Error{R"(SaveGame needs a "file")"};
    }
    if (step_was_replayed() && !state_.replays_loosely) {
        return;
    }
    file = state_.game.expand(file);
    if (wanted.authored && !path_of(file).is_absolute()) {
        // A wire may have copied the name from any text.
        file = file_beside(state_.library.scene_file, file);
    }
    if (step_was_replayed()) {
        replayed_saves_[full_path(file)] =
            std::make_shared<SourceText>(file, save_text(world_, file));
        return;
    }
    std::optional<std::string> objection =
        wanted.authored ? state_.game.objection_to_writing(file) : std::nullopt;
    objection = objection ? objection : objection_to_saving(state_.game, file);
    if (objection) {
        throw Error{"SaveGame is refused: " + *objection};
    }
    save_game(world_, file);
    if (state_.tracker != nullptr && std::filesystem::is_regular_file(path_of(file))) {
        state_.tracker->note_save(*read_save(file, world_.limits()));
    }
}

void SceneChanger::write_saves() {
    std::vector<SaveFailed> outcomes;
    for (SaveGame& wanted : std::exchange(state_.wanted_saves, {})) {
        std::string reason;
        try {
            write_save(wanted);
        } catch (const std::exception& error) {
            reason = error.what();
            world_.log(Severity::error, reason);
        }
        outcomes.push_back({.file = wanted.file, .reason = reason});
    }
    // Answer only after all are written, so that no save contains the answer about another.
    for (const SaveFailed& outcome : step_was_replayed() ? decltype(outcomes){} : outcomes) {
        if (outcome.reason.empty()) {
            answer(GameSaved{outcome.file});
        } else {
            answer(outcome);
        }
    }
}

void SceneChanger::fail_to_load(const std::string& file, const std::vector<Fault>& faults) {
    std::vector<Fault> errors = faults;
    std::erase_if(errors, [](const Fault& fault) { return fault.severity != Severity::error; });
    log_faults(world_, errors);
    if (!step_was_replayed()) {
        answer(LoadFailed{.file = {file}, .reason = errors.at(0).message});
    }
}

void SceneChanger::load_saved(const std::string& file) {
    const auto give_up = [&](Severity severity, const std::string& reason) {
        world_.log(severity, reason);
        answer(LoadFailed{.file = {file}, .reason = reason});
    };
    std::error_code absent;
    Source save;
    if (step_was_replayed()) {
        // The file may have been overwritten since, so the recording holds a copy.
        const auto recorded = state_.recorded_saves.extract(world_.steps());
        save = recorded ? recorded.mapped() : nullptr;
        if (save && replayed_saves_.contains(full_path(save->file()))) {
            save = replayed_saves_.at(full_path(save->file()));
        }
    } else if (file.empty()) {
        give_up(Severity::error, R"(LoadGame needs a "file")");
    } else if (!std::filesystem::exists(path_of(file), absent)) {
        give_up(Severity::warning, "there is no save to load at " + file);
    } else {
        save = read_save(file, world_.limits());
    }
    if (save) {
        restore_save(world_, save, RestoreMode::same_run);
        if (state_.tracker != nullptr) {
            state_.tracker->note_load(world_, *save);
        }
        if (state_.recorder) {
            state_.recorder->add_save(*save);
        }
        world_.broadcast(GameLoaded{});
    }
}

void SceneChanger::load_next_scene(std::string file) {
    file = file.empty() ? state_.library.scene_file : file;
    Faults faults;
    if (file.empty()) {
        faults.give_up(place_of_file("@world"),
                       R"(LoadScene needs a "file", as no scene has been loaded)");
    }
    // The scene is first tried in a separate world, so that a faulty file leaves this world
    // running.
    const std::vector<Fault> found = try_scene(
        world_, file, state_.tracker != nullptr ? state_.tracker->reading : LoadOptions{});
    if (std::ranges::find(found, Severity::error, &Fault::severity) != found.end()) {
        throw SceneError{found};
    }
    ++state_.loads;
    destroy_everything(world_);
    for (; !state_.replaced_settings.empty(); state_.replaced_settings.pop_back()) {
        const Assignment& setting = state_.replaced_settings.back();
        assign(setting, *core::started_subsystem(world_, *setting.type), faults);
    }
    world_.pause(false);
    if (!add_scene(world_, file, state_.tracker)) {
        load_saved(file);
    }
}

void SceneChanger::change_scene(SceneChange change) {
    try {
        Faults faults;
        faults.attempt(place_of_file(change.file),
                       [&] { change.file = state_.game.expand(change.file); });
        faults.throw_if_failed();
        const bool recorded = step_was_replayed() && state_.recorded_saves.contains(world_.steps());
        if (change.save || recorded || is_save(change.file)) {
            load_saved(change.file);
        } else {
            load_next_scene(change.file);
        }
        state_.after_load.emit([this](const std::string& /*label*/) {
            world_.log(Severity::error, "a listener of after_load threw");
        });
    } catch (const SceneError& error) {
        fail_to_load(change.file, error.faults());
    }
    if (AssetStore* models = ext::find<AssetStore>(world_, ext::Start::no)) {
        models->free_unused();
    }
}

}  // namespace troupe::scene
