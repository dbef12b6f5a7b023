#pragma once

#include "scene/live/file_watch.hpp"
#include "scene/live/following.hpp"
#include "scene/live/revision.hpp"

namespace troupe::detail {

/// A reload that has been read and tried, and has not touched the world.
struct Draft {
    /// All that it needs of the running world, taken between steps.
    struct Order {
        std::string file{};
        std::string game_id{};
        Reading reading{};
        std::shared_ptr<const Outline> outline{};
        /// The full paths of the files that have changed on disk.
        std::set<std::string> changed{};
        ModelReader::Shelf shelf{};
        /// Prefab files that the game has loaded, and the files of regions that need reading.
        std::set<std::string> prefabs{};
        std::set<std::string> regions{};
    };

    /// From any thread. It imports the models that have changed.
    Draft(World& world, Order from);

    Order order;
    std::vector<Fault> faults;
    /// Null if there is an error among the faults.
    std::unique_ptr<const Revision> revision;
    PrefabLibrary library;
    /// The prefab files that the scene leads to.
    std::set<std::string> scene_prefabs;
    std::map<std::string, Following::Streamed> regions;
    /// The models and pictures that it has read.
    ModelReader::Shelf imported;
    /// The files that it has looked at.
    FileWatch watch;

private:
    void read(Load& load, Workshop& workshop);
    void read_others(Load& load);
    void import_others(ModelReader& models, Faults& found);
};

}  // namespace troupe::detail
