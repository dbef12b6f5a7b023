#pragma once

#include "read/blueprint.hpp"

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

namespace troupe::scene {

/// A scene's "prefabs". A save stores the whole group, since the prefabs may name one another.
struct PrefabGroup {
    /// The scene's full path.
    std::string file;
    std::string json = "{}";
    /// The same two for each included file that has prefabs, in order.
    std::vector<std::pair<std::string, std::string>> included{};
};

/// What a `Prefab` points to. It exists before its blueprint does, so that a prefab's field can
/// name the prefab itself.
class StoredPrefab : public core::PrefabSource, public std::enable_shared_from_this<StoredPrefab> {
public:
    StoredPrefab(World& world, std::string name) : world_{world}, name_{std::move(name)} {}

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] std::string_view path() const override { return file; }
    [[nodiscard]] std::string_view lane() const override {
        return blueprint ? std::string_view{blueprint->lane} : std::string_view{};
    }
    /// It is defined in create/instantiation.cpp, beside `Builder`.
    void build(core::ActorBatch& batch, std::span<Actor> made, const SpawnOptions& options,
               std::string_view lane) const override;

    /// What a reload replaces.
    using Contents =
        std::pair<std::shared_ptr<const Blueprint>, std::shared_ptr<const PrefabGroup>>;
    [[nodiscard]] Contents contents() const { return {blueprint, group}; }
    void set_contents(const Contents& contents) { std::tie(blueprint, group) = contents; }

    /// Null while the prefab is being read, after its load has failed, and once its world is gone.
    std::shared_ptr<const Blueprint> blueprint;
    /// The prefab's source: a group, or else the file with this full path.
    std::shared_ptr<const PrefabGroup> group;
    std::string file;

private:
    World& world_;
    std::string name_;
};

using Prefabs = std::map<std::string, std::shared_ptr<StoredPrefab>, std::less<>>;

Prefab handle_of(std::shared_ptr<StoredPrefab> prefab);
/// The handle must not be empty.
const StoredPrefab& stored_prefab(const Prefab& prefab);

std::string no_such_prefab(std::string_view name, const Prefabs& known);

/// The prefabs that a world has loaded. It changes only while no lane runs.
struct PrefabLibrary {
    PrefabLibrary() = default;
    /// Clears the prefabs' blueprints, since prefabs may hold one another in a cycle.
    ~PrefabLibrary();

    void add_declaring(const std::vector<std::string>& more);
    /// Takes over the contents of another library.
    void absorb(PrefabLibrary& other);

    /// A later scene's prefab replaces an earlier scene's prefab of the same name.
    Prefabs named;
    /// By full path.
    Prefabs files;
    std::vector<std::weak_ptr<StoredPrefab>> all;
    /// The full path of each asset and prefab that a file has named.
    std::set<std::string> named_files;
    /// The full paths of named files that need not exist, which the game may write.
    std::set<std::string> optional_files;
    /// The full paths of the files that have been included.
    std::set<std::string> included;
    /// The full paths of the scenes and prefab files that have declared types, oldest first.
    std::vector<std::string> declaring;
    /// The last scene to be loaded. Files that messages name are looked for beside it.
    std::string scene_file;
};

}  // namespace troupe::scene
