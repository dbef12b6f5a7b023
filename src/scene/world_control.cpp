#include <troupe/scene/world_control.hpp>

#include "scene/scene_state.hpp"

namespace troupe {

void LoadScene::describe(MessageType<LoadScene>& type) {
    type.name("LoadScene")
        .doc("When the step ends, replaces every actor with a scene's.")
        .field("file", &LoadScene::file, {.doc = "With none, the present scene starts again"});
}

void Pause::describe(MessageType<Pause>& type) {
    type.name("Pause")
        .doc("Stops time, timers and updates. Inputs and messages still arrive.")
        .field("paused", &Pause::paused, {.doc = "With none, it switches"});
}

void Quit::describe(MessageType<Quit>& type) {
    type.name("Quit").doc("Ends the run after this step.");
}

void WorldControl::describe(SubsystemType<WorldControl>& type) {
    type.name("world")
        .doc("Loads another scene, pauses and quits.")
        .property("paused", &WorldControl::paused, &WorldControl::set_paused,
                  {.doc = "Time, timers and updates stand still"})
        .handles<&WorldControl::load>()
        .handles<&WorldControl::pause>()
        .handles<&WorldControl::quit>();
}

bool WorldControl::paused() const {
    return world().paused();
}

void WorldControl::set_paused(bool paused) {
    world().pause(paused);
}

void WorldControl::load(const LoadScene& message) {
    detail::scene_state(world()).next_scene = message.file.path;
}

void WorldControl::pause(const Pause& message) {
    set_paused(message.paused.value_or(!paused()));
}

void WorldControl::quit(const Quit& /*message*/) {
    world().quit();
}

}  // namespace troupe
