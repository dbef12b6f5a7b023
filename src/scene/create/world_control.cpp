#include <troupe/ext/sharing.hpp>
#include <troupe/ext/world_control.hpp>

#include "create/scene_state.hpp"

namespace troupe {

void LoadScene::describe(MessageType<LoadScene>& type) {
    type.name("LoadScene")
        .doc("When the step ends, replaces all actors with those of a scene file.")
        .field("file", &LoadScene::file,
               {.doc = "The scene to load; if empty, the current scene restarts"});
}

void SaveGame::describe(MessageType<SaveGame>& type) {
    type.name("SaveGame")
        .doc("When the step ends, saves the world.")
        .field("file", &SaveGame::file,
               {.doc = "The file to write: a new file, or an existing save to overwrite"})
        .may_be_absent("file")
        .marks_authored<&SaveGame::authored>();
}

void LoadGame::describe(MessageType<LoadGame>& type) {
    type.name("LoadGame")
        .doc("When the step ends, replaces the world with a save.")
        .field("file", &LoadGame::file,
               {.doc = "The save to load; a missing file causes a warning"})
        .may_be_absent("file");
}

void GameLoaded::describe(MessageType<GameLoaded>& type) {
    type.name("GameLoaded").doc("Broadcast after LoadGame has succeeded.");
}

void GameSaved::describe(MessageType<GameSaved>& type) {
    type.name("GameSaved")
        .doc("Broadcast after SaveGame has succeeded.")
        .field("file", &GameSaved::file)
        .may_be_absent("file");
}

void SaveFailed::describe(MessageType<SaveFailed>& type) {
    type.name("SaveFailed")
        .doc("Broadcast after SaveGame has failed. Any existing file of that name is left intact.")
        .field("file", &SaveFailed::file)
        .may_be_absent("file")
        .field("reason", &SaveFailed::reason);
}

void LoadFailed::describe(MessageType<LoadFailed>& type) {
    type.name("LoadFailed")
        .doc("Broadcast after LoadGame or LoadScene has failed. The world goes on as it was.")
        .field("file", &LoadFailed::file)
        .may_be_absent("file")
        .field("reason", &LoadFailed::reason);
}

void Pause::describe(MessageType<Pause>& type) {
    type.name("Pause")
        .doc("Stops time, timers and updates. Inputs and messages still arrive.")
        .field("paused", &Pause::paused, {.doc = "True pauses, false resumes, and null toggles"});
}

void Quit::describe(MessageType<Quit>& type) {
    type.name("Quit").doc("Ends the run after this step.");
}

namespace ext {
namespace {

void ask_to_load(World& world, scene::SceneChange change) {
    if (leaves_loading_to_host(world)) {
        world.log(Severity::info,
                  "loading is left to the host; send Leave to @net first to go on alone");
    } else {
        scene::scene_state(world).next = std::move(change);
    }
}

}  // namespace

/// `SceneChanger` posts an answer to `@world`, which then receives its own broadcast too.
template <class Answer>
void WorldControl::announce(const Answer& answer) {
    if (sender() == Actor{}) {
        world().broadcast(answer);
    }
}

void WorldControl::describe(SubsystemType<WorldControl>& type) {
    type.name("world")
        .doc("Loads another scene, saves, pauses and quits.")
        .property("paused", &WorldControl::paused, &WorldControl::set_paused,
                  {.doc = "While true, time, timers and updates are stopped"})
        .handles<&WorldControl::load>()
        .handles<&WorldControl::save_game>()
        .handles<&WorldControl::load_game>()
        .handles<&WorldControl::pause>()
        .handles<&WorldControl::quit>()
        .handles<&WorldControl::announce<GameSaved>>()
        .handles<&WorldControl::announce<SaveFailed>>()
        .handles<&WorldControl::announce<LoadFailed>>()
        .sends<GameLoaded, GameSaved, SaveFailed, LoadFailed>();
    type.description().fields.front().mirrors_clock = true;
}

bool WorldControl::paused() const {
    return world().paused();
}

void WorldControl::set_paused(bool paused) {
    world().pause(paused);
}

void WorldControl::load(const LoadScene& message) {
    ask_to_load(world(), {.file = message.file.path, .save = false});
}

void WorldControl::save_game(const SaveGame& message) {
    if (ext::running_cause() == ext::Cause::host) {
        world().log(Severity::info, "SaveGame is left to the host, whose logic sent it");
        return;
    }
    scene::scene_state(world()).wanted_saves.push_back(message);
}

void WorldControl::load_game(const LoadGame& message) {
    ask_to_load(world(), {.file = message.file.path, .save = true});
}

void WorldControl::pause(const Pause& message) {
    set_paused(message.paused.value_or(!paused()));
}

void WorldControl::quit(const Quit& /*message*/) {
    world().quit();
}

}  // namespace ext
}  // namespace troupe
