#pragma once

// Implements `World::spawn`, which chooses the lane and defers a spawn into another lane.

#include "core/access.hpp"

#include <functional>
#include <span>

namespace troupe::core {

using Prepare = std::function<void(Actor)>;
using PrepareEach = std::function<void(Actor, std::size_t)>;

Actor spawn(Engine& engine, std::span<const meta::BehaviourDescription* const> types,
            const SpawnOptions& options, const Prepare& prepare);
Actor spawn(Engine& engine, const Prefab& prefab, const SpawnOptions& options,
            const Prepare& prepare);

std::vector<Actor> spawn_many(Engine& engine, const Prefab& prefab, std::size_t count,
                              const SpawnOptions& options, const PrepareEach& prepare);

}  // namespace troupe::core
