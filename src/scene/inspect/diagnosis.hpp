#pragma once

// Finds what would go wrong once a scene runs, given actors that have been made but not started. It
// runs the checks that their behaviours declare, and checks the names and values in their wires.

#include "create/builder.hpp"
#include "read/scene_reader.hpp"
#include "scene/game.hpp"

namespace troupe::scene {

/// How much is known about where the actors will be.
enum class Placement : std::uint8_t {
    placed,    ///< The actors are where they will run.
    in_scene,  ///< A prefab that will be spawned somewhere in this world.
    unknown,   ///< A prefab's file, with no scene.
};

/// This writes the values that wires set as a test, so the actors must be rolled back afterwards.
void diagnose(const Builder& builder, const Game& game, Placement placement, Faults& faults);
/// Diagnoses the subsystems that a scene names, once the builder has made the scene's actors.
void diagnose_subsystems(World& world, const Builder& builder, const ScenePlan& plan,
                         Faults& faults);

/// Asks each subsystem that provides `ext::SceneCheck`.
void run_scene_checks(World& world, const Builder& builder, const std::string& file,
                      Faults& faults);

}  // namespace troupe::scene
