#include "scene/reach.hpp"

#include "scene/file_paths.hpp"
#include "scene/saves.hpp"
#include "scene/scene_reader.hpp"

#include <deque>
#include <set>

namespace troupe::detail {
namespace {

using Use = Mention::Use;

/// Gives the names in a file and in its prefabs. Those prefabs are then not read again.
std::vector<Mention> read_mentions(World& world, const std::string& file, Reach& reach) {
    std::vector<Mention> mentions;
    Load load{world};
    load.mentions = &mentions;
    if (is_save(file) || read_scene(load, file).is_save) {
        read_files_of_save(load, file);
    }
    load.faults.throw_if_failed();
    load.shelve();
    for (const auto& prefab : load.promised()) {
        if (!prefab->file.empty()) {
            reach[prefab->file].is_model = !is_json_file(prefab->file);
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
        reach[file].is_scene |= use == Use::scene;
        const bool certain = use == Use::scene || use == Use::region;
        if (!certain && !is_json_file(file)) {
            continue;
        }
        try {
            for (Mention& mention : read_mentions(world, file, reach)) {
                if (seen.emplace(mention.file, mention.use).second) {
                    waiting.emplace_back(mention.file, mention.use);
                }
                const Place place = mention.place;
                reach[full_path(place.source->file())].mentions.try_emplace(place.offset,
                                                                            std::move(mention));
            }
        } catch (const SceneError&) {
            if (certain) {
                throw;
            }
        }
    }
    return reach;
}

}  // namespace troupe::detail
