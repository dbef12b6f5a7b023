#pragma once

#include "live/file_watch.hpp"
#include "live/live_tracker.hpp"
#include "live/new_types.hpp"
#include "live/revision.hpp"
#include "read/abridgement.hpp"

namespace troupe::scene {

/// A reload that has been read and validated, but has not touched the world.
struct PendingReload {
    /// Everything that the reload needs from the running world, captured between steps.
    struct Request {
        std::string file{};
        std::string game_id{};
        LoadOptions reading{};
        std::shared_ptr<const FlatScene> flat{};
        /// The full paths of the files that have changed on disk.
        std::set<std::string> changed{};
        AssetStore::LoadedList loaded_assets{};
        /// Prefab files that the game has loaded, and the files of regions that need reading.
        std::set<std::string> prefabs{};
        std::set<std::string> regions{};
        /// The last reading found no faults, so its blueprints can stand for unchanged actors.
        bool may_abridge = false;
    };

    /// May run on any thread. It imports the models that have changed.
    PendingReload(World& world, Request from);

    Request request;
    std::vector<Fault> faults;
    /// If set, the files declare other types than the world has, and are valid with those. There is
    /// then no revision: the world must take the types, and read the files again.
    std::optional<NewTypes> new_types;
    /// Null if there is an error among the faults.
    std::unique_ptr<const Revision> revision;
    PrefabLibrary library;
    /// The prefab files that the scene uses, directly or indirectly. After an abridged reading,
    /// these are only the files of the actors that were read.
    std::set<std::string> scene_prefabs;
    std::map<std::string, LiveTracker::Streamed> regions;
    /// The models and pictures that the reload has read.
    AssetStore::LoadedList imported;
    std::unique_ptr<Abridgement> abridgement;
    /// The files that the reload has accessed.
    FileWatch watch;

private:
    void prepare(Load& load, Sandbox& sandbox);
    void try_new_types(Sandbox& sandbox, const LoadOptions& reading);
    void read(Load& load, Sandbox& sandbox);
    void read_prefabs(Load& load);
    void read_regions(Load& load);
    void import_others(AssetStore& models, Faults& found);
};

}  // namespace troupe::scene
