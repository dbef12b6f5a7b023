#include "live/live_tracker.hpp"

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"
#include "scene/file_paths.hpp"

#include <unordered_map>

namespace troupe::scene {

void LiveTracker::note_save(const SourceText& save) {
    forget_the_dead();
    saved[full_path(save.file())] = {std::hash<std::string_view>{}(save.text()), instances};
}

void LiveTracker::note_load(World& world, const SourceText& save) {
    const auto known = saved.find(full_path(save.file()));
    if (known != saved.end() && known->second.first == std::hash<std::string_view>{}(save.text())) {
        find_again(world, known->second.second);
    }
}

std::vector<Actor> LiveTracker::find_again(World& world, const std::vector<Instance>& earlier,
                                           std::vector<Actor> others) {
    std::unordered_map<std::uint64_t, Actor> by_id;
    core::each_actor(world, std::nullopt, [&](Actor actor) { by_id.emplace(actor.id(), actor); });
    for (Instance instance : earlier) {
        for (Actor& actor : instance.actors) {
            actor = by_id[actor.id()];
        }
        note_instance(std::move(instance));
    }
    for (Actor& actor : others) {
        actor = by_id[actor.id()];
    }
    return others;
}

}  // namespace troupe::scene
