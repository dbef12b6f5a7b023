#include "scene/run_files.hpp"

#include "create/scene_state.hpp"

#include <fmt/chrono.h>

#include <random>

namespace troupe::scene {

std::set<std::string> named_files(World& world) {
    return scene_state(world).library.named_files;
}

bool is_users_file(World& world, const std::string& file) {
    return scene_state(world).game.is_users(file);
}

std::string recording_name(World& world) {
    return scene_state(world).game.records_runs
               ? fmt::format("user://recordings/{:%F_%H-%M-%S}_{:08x}.jsonl",
                             fmt::gmtime(std::time(nullptr)), std::random_device{}())
               : "";
}

void wait_for_files(World& world, bool waits) {
    scene_state(world).waits_for_files = waits;
}

void conclude_replay(World& world) {
    scene_state(world).replay.conclude(world);
}

}  // namespace troupe::scene
