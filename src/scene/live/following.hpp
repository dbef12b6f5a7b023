#pragma once

#include "scene/reading.hpp"
#include "scene/scene_reader.hpp"

#include <map>
#include <mutex>
#include <set>

namespace troupe::detail {

/// What the rest of the scene part tells a world's `LiveScene`.
struct Following {
    /// A spawned prefab, with its actors parents first.
    struct Instance {
        std::shared_ptr<const StoredPrefab> prefab;
        std::shared_ptr<const Blueprint> blueprint;
        std::vector<Actor> actors;
    };
    /// What a region was built from, and the full paths that reading it looked at.
    struct Streamed {
        std::string file;
        std::set<std::string> files;
        ScenePlan plan;
    };

    /// From any lane.
    void note_instance(Instance instance) {
        const std::scoped_lock lock{mutex};
        if (instances.size() == instances.capacity()) {
            forget_the_dead();
            instances.reserve(2 * instances.size());
        }
        instances.push_back(std::move(instance));
    }
    void note_region(Actor region, Streamed built) {
        // A dead one may have the same id, from before a save was loaded.
        std::erase_if(regions, [](const auto& each) { return !each.first; });
        regions[region] = std::move(built);
    }
    void forget_the_dead() {
        std::erase_if(instances, [](const Instance& each) { return !each.actors.front(); });
    }

    Reading reading;
    /// A scene has been made, with these actors, and is about to start.
    std::function<void(const std::string&, const Load&, const ScenePlan&, std::vector<Actor>)>
        on_load;
    std::mutex mutex;
    std::vector<Instance> instances;
    std::map<Actor, Streamed> regions;
};

}  // namespace troupe::detail
