#pragma once

// Finds what would go wrong once a scene runs, in actors that have been made and have not started:
// by the checks that their behaviours declare, and by the names and values in their wires.

#include "build/builder.hpp"
#include "read/game.hpp"
#include "read/scene_reader.hpp"

namespace troupe::scene {

/// How much is known of where the actors will be.
enum class Setting : std::uint8_t {
    placed,    ///< They are where they will run.
    in_scene,  ///< They are a prefab that will be spawned somewhere in this world.
    unknown,   ///< They are a prefab's file, with no scene.
};

/// It tries the values that wires set, so the actors are good only for taking back afterwards.
void diagnose(const Builder& builder, const Game& game, Setting setting, Faults& faults);
/// The same for the subsystems that a scene names, once the builder has made its actors.
void diagnose_subsystems(World& world, const Builder& builder, const ScenePlan& plan,
                         Faults& faults);

/// Asks each subsystem that provides `ext::SceneCheck`.
void run_scene_checks(World& world, const Builder& builder, const std::string& file,
                      Faults& faults);

}  // namespace troupe::scene
