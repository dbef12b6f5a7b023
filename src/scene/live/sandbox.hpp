#pragma once

#include "build/trial_world.hpp"
#include "read/scene_reader.hpp"
#include "scene/asset_store.hpp"

namespace troupe::scene {

/// A world of the same types as another, in which that one's blueprints are tried. Nothing in it
/// starts but subsystems. It belongs to the thread that made it.
class Sandbox {
public:
    /// It begins with those models and pictures.
    Sandbox(const World& like, const AssetStore::LoadedList& shelf);

    /// Null in a program that has none.
    [[nodiscard]] AssetStore* models() const { return models_; }

    /// By place in the blueprint's table, and then in `Type::fields`.
    using Values = std::vector<std::vector<Value>>;
    /// The properties of one new actor, without its children and the values that name actors.
    /// Empty if it cannot be made.
    Values values_of(const Blueprint& blueprint, Faults& faults);
    /// Finds what loading would refuse, also in those files of the scene's regions.
    void try_out(const ScenePlan& plan, std::map<std::string, const ScenePlan*> regions,
                 bool prefab_alone, Faults& faults);
    [[nodiscard]] std::vector<Value> defaults_of(const core::Type& type);

private:
    [[nodiscard]] const core::Type& own(const core::Type& type) const;

    TrialWorld world_;
    AssetStore* models_;
};

}  // namespace troupe::scene
