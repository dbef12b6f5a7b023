#include <troupe/scene/detail/world_control.hpp>

#include "scene/scene_state.hpp"

namespace troupe {

void LoadScene::describe(MessageType<LoadScene>& type) {
    type.name("LoadScene")
        .doc("When the step ends, replaces every actor with a scene's.")
        .field("file", &LoadScene::file, {.doc = "With none, the present scene starts again"});
}

void SaveGame::describe(MessageType<SaveGame>& type) {
    type.name("SaveGame")
        .doc("When the step ends, saves the world.")
        .field("file", &SaveGame::file, {.doc = "A new file, or an older save"})
        .may_be_absent("file");
}

void LoadGame::describe(MessageType<LoadGame>& type) {
    type.name("LoadGame")
        .doc("When the step ends, replaces the world with a save.")
        .field("file", &LoadGame::file, {.doc = "If it does not exist, that is a warning"})
        .may_be_absent("file");
}

void GameLoaded::describe(MessageType<GameLoaded>& type) {
    type.name("GameLoaded").doc("Broadcast after LoadGame has worked.");
}

void Pause::describe(MessageType<Pause>& type) {
    type.name("Pause")
        .doc("Stops time, timers and updates. Inputs and messages still arrive.")
        .field("paused", &Pause::paused, {.doc = "With none, it switches"});
}

void Quit::describe(MessageType<Quit>& type) {
    type.name("Quit").doc("Ends the run after this step.");
}

namespace detail {

void WorldControl::describe(SubsystemType<WorldControl>& type) {
    type.name("world")
        .doc("Loads another scene, saves, pauses and quits.")
        .property("paused", &WorldControl::paused, &WorldControl::set_paused,
                  {.doc = "Time, timers and updates stand still"})
        .handles<&WorldControl::load>()
        .handles<&WorldControl::save_game>()
        .handles<&WorldControl::load_game>()
        .handles<&WorldControl::pause>()
        .handles<&WorldControl::quit>()
        .sends<GameLoaded>();
}

bool WorldControl::paused() const {
    return world().paused();
}

void WorldControl::set_paused(bool paused) {
    world().pause(paused);
}

void WorldControl::load(const LoadScene& message) {
    detail::scene_state(world()).next = {.file = message.file.path, .save = false};
}

void WorldControl::save_game(const SaveGame& message) {
    detail::scene_state(world()).wanted_saves.push_back(message.file.path);
}

void WorldControl::load_game(const LoadGame& message) {
    detail::scene_state(world()).next = {.file = message.file.path, .save = true};
}

void WorldControl::pause(const Pause& message) {
    set_paused(message.paused.value_or(!paused()));
}

void WorldControl::quit(const Quit& /*message*/) {
    world().quit();
}

}  // namespace detail
}  // namespace troupe
