#pragma once

// Implements `World::spawn`, which chooses the lane and defers a spawn into another lane.

#include "core/access.hpp"

#include <functional>
#include <span>

namespace troupe::core {

using Prepare = std::function<void(Actor)>;

Actor spawn(Engine& engine, std::span<const meta::BehaviourDescription* const> types,
            const SpawnOptions& options, const Prepare& prepare);
Actor spawn(Engine& engine, const Prefab& prefab, const SpawnOptions& options,
            const Prepare& prepare);

}  // namespace troupe::core
