#include "scene/live/following.hpp"

#include "core/engine.hpp"
#include "scene/file_paths.hpp"

#include <unordered_map>

namespace troupe::detail {

void Following::note_save(const SourceText& save) {
    forget_the_dead();
    saved[full_path(save.file())] = {std::hash<std::string_view>{}(save.text()), instances};
}

void Following::note_load(World& world, const SourceText& save) {
    const auto known = saved.find(full_path(save.file()));
    if (known == saved.end() || known->second.first != std::hash<std::string_view>{}(save.text())) {
        return;
    }
    std::unordered_map<std::uint64_t, Actor> by_id;
    for (Lane& lane : Access::engine(world).lanes()) {
        lane.actors.walk_all([&](std::uint32_t slot) {
            const Actor actor = lane.actor(lane.actors.record(slot).key);
            by_id.emplace(actor.id(), actor);
        });
    }
    for (Instance instance : known->second.second) {
        for (Actor& actor : instance.actors) {
            actor = by_id[actor.id()];
        }
        note_instance(std::move(instance));
    }
}

}  // namespace troupe::detail
