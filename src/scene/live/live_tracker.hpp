#pragma once

#include "read/load_options.hpp"
#include "read/scene_reader.hpp"

#include <map>
#include <mutex>
#include <set>

namespace troupe::scene {

/// Collects what the rest of the scene library reports to a world's `LiveScene`.
struct LiveTracker {
    /// A spawned prefab, with its actors parents first.
    struct Instance {
        std::shared_ptr<const StoredPrefab> prefab;
        std::shared_ptr<const Blueprint> blueprint;
        std::vector<Actor> actors;
    };
    /// The plan that a region was built from, and the full paths that were accessed to read it.
    struct Streamed {
        std::string file;
        std::set<std::string> files;
        ScenePlan plan;
    };

    struct FollowedRegion {
        Streamed built;
        /// The current contents of the region's file, if they have not been applied yet.
        std::optional<Streamed> next;
        /// The region and then the file's actors, parents first. Empty if they came from a save.
        std::vector<Actor> actor_list;

        [[nodiscard]] const Streamed& newest() const { return next ? *next : built; }
    };

    /// What a `LiveScene` knows at one step, and a save does not hold.
    struct Bookmark {
        /// Goes back to that knowledge, around the function that restores the step's save.
        std::function<void(const std::function<void()>& restore)> return_with{};
        std::size_t bytes = 0;
    };

    /// May be called from any lane.
    void note_instance(Instance instance) {
        const std::scoped_lock lock{mutex};
        if (instances.size() == instances.capacity()) {
            forget_the_dead();
            instances.reserve(2 * instances.size());
        }
        instances.push_back(std::move(instance));
    }
    void note_region(Actor region, Streamed built, bool from_the_start) {
        regions[region] = {
            std::move(built), {}, std::vector<Actor>(from_the_start ? 1 : 0, region)};
    }
    /// `nodes` has each actor's index among the file's actors.
    void note_members(Actor region, const std::vector<std::uint32_t>& nodes,
                      const std::vector<Actor>& actors) {
        std::vector<Actor>& actor_list = regions[region].actor_list;
        for (std::size_t index = 0; !actor_list.empty() && index < actors.size(); ++index) {
            actor_list.resize(std::max<std::size_t>(actor_list.size(), nodes[index] + 2));
            actor_list[nodes[index] + 1] = actors[index];
        }
    }
    /// A save does not record which prefab an actor came from, so that is kept here for `LoadGame`.
    void note_save(const SourceText& save);
    void note_load(World& world, const SourceText& save);
    /// Adds the instances again, with the handles that a save has given their actors. Returns the
    /// new handles of the `others`.
    std::vector<Actor> find_again(World& world, const std::vector<Instance>& earlier,
                                  std::vector<Actor> others = {});
    void forget_the_dead() {
        std::erase_if(instances,
                      [](const Instance& each) { return !ext::exists(each.actors.front()); });
    }

    LoadOptions reading;
    /// Called when a scene has been made, with these actors, and is about to start.
    std::function<void(const std::string&, const Load&, const ScenePlan&, std::vector<Actor>)>
        on_load;
    /// Called when all of a region's actors have arrived, while no lane is running.
    std::function<void()> on_arrival;
    std::function<Bookmark()> bookmark;

    std::mutex mutex;
    std::vector<Instance> instances;
    std::map<Actor, FollowedRegion> regions;
    /// By the full path of a save: a hash of its text, and the instances that were in it.
    std::map<std::string, std::pair<std::size_t, std::vector<Instance>>> saved;
};

}  // namespace troupe::scene
