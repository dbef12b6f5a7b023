#include "scene/reach.hpp"

#include "scene/file_paths.hpp"
#include "scene/saves.hpp"
#include "scene/scene_reader.hpp"
#include "scene/scene_state.hpp"

#include <deque>
#include <set>

namespace troupe::detail {
namespace {

using Use = Mention::Use;

/// Gives the names in a file and in its prefabs. Sound prefabs are then not read again.
std::vector<Mention> read_mentions(World& world, const std::string& file, Reach& reach) {
    std::vector<Mention> mentions;
    Load load{world};
    load.mentions = &mentions;
    try {
        if (is_save(file) || read_scene(load, file).is_save) {
            read_files_of_save(load, file);
        }
        load.faults.throw_if_failed();
    } catch (const SceneError&) {
        return mentions;
    }
    load.shelve();
    if (Game& game = scene_state(world).game; game.id().empty()) {
        game.set_id(load.game_id);
    }
    for (const auto& prefab : load.promised()) {
        if (!prefab->file.empty()) {
            reach[prefab->file].is_model = !is_json_file(prefab->file);
            reach[prefab->file].is_slot = false;
        }
    }
    return mentions;
}

}  // namespace

Reach reach_of(World& world, const std::string& scene) {
    Reach reach;
    std::deque<std::pair<std::string, Use>> waiting{{full_path(scene), Use::scene}};
    std::set<std::pair<std::string, Use>> seen{waiting.front()};
    for (; !waiting.empty(); waiting.pop_front()) {
        const auto [file, use] = waiting.front();
        reach[file].is_slot &= use == Use::slot;
        if (use == Use::slot || (use != Use::scene && use != Use::region && !is_json_file(file))) {
            continue;
        }
        for (Mention& mention : read_mentions(world, file, reach)) {
            // What is under "user://" is the player's, whatever it is used for.
            const Use next = mention.written.starts_with(user_scheme) ? Use::slot : mention.use;
            if (next != Use::origin && seen.emplace(mention.file, next).second) {
                waiting.emplace_back(mention.file, next);
            }
            const Place place = mention.place;
            reach[full_path(place.source->file())].mentions.try_emplace(place.offset,
                                                                        std::move(mention));
        }
    }
    return reach;
}

}  // namespace troupe::detail
