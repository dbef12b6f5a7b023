#pragma once

#include "read/scene_reader.hpp"
#include "scene/asset_store.hpp"
#include "scene/trial_world.hpp"

namespace troupe::scene {

/// A world with the same types as another, for trying out the other world's blueprints. Only
/// subsystems start in it. It belongs to the thread that made it.
class Sandbox {
public:
    /// The sandbox starts with the given models and pictures loaded.
    Sandbox(const World& like, const AssetStore::LoadedList& loaded_assets);

    [[nodiscard]] World& world() { return world_; }
    /// Null in a program that has no asset store.
    [[nodiscard]] AssetStore* models() const { return models_; }

    /// Indexed by position in the blueprint's table, and then by position in `Type::fields`.
    using Values = std::vector<std::vector<Value>>;
    /// The properties of a new actor, made without its children and without the values that name
    /// actors. Empty if the actor cannot be made.
    Values values_of(const Blueprint& blueprint, Faults& faults);
    /// Finds the faults that loading would report, in the scene and in the given region files.
    void try_out(const ScenePlan& plan, std::map<std::string, const ScenePlan*> regions,
                 bool prefab_alone, Faults& faults);
    [[nodiscard]] std::vector<Value> defaults_of(const core::Type& type);

private:
    [[nodiscard]] const core::Type& own(const core::Type& type) const;

    TrialWorld world_;
    AssetStore* models_;
};

}  // namespace troupe::scene
