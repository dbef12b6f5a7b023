#pragma once

#include "live/file_watch.hpp"
#include "live/live_tracker.hpp"
#include "live/revision.hpp"

namespace troupe::scene {

/// A reload that has been read and tried, and has not touched the world.
struct PendingReload {
    /// All that it needs of the running world, taken between steps.
    struct Order {
        std::string file{};
        std::string game_id{};
        LoadOptions reading{};
        std::shared_ptr<const FlatScene> outline{};
        /// The full paths of the files that have changed on disk.
        std::set<std::string> changed{};
        AssetStore::LoadedList shelf{};
        /// Prefab files that the game has loaded, and the files of regions that need reading.
        std::set<std::string> prefabs{};
        std::set<std::string> regions{};
    };

    /// From any thread. It imports the models that have changed.
    PendingReload(World& world, Order from);

    Order order;
    std::vector<Fault> faults;
    /// Null if there is an error among the faults.
    std::unique_ptr<const Revision> revision;
    PrefabLibrary library;
    /// The prefab files that the scene leads to.
    std::set<std::string> scene_prefabs;
    std::map<std::string, LiveTracker::Streamed> regions;
    /// The models and pictures that it has read.
    AssetStore::LoadedList imported;
    /// The files that it has looked at.
    FileWatch watch;

private:
    void read(Load& load, Sandbox& sandbox);
    void read_others(Load& load);
    void import_others(AssetStore& models, Faults& found);
};

}  // namespace troupe::scene
