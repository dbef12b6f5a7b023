#pragma once

#include "core/actors.hpp"
#include "core/scene_services.hpp"
#include "core/values.hpp"
#include "core/worlds.hpp"

namespace troupe::scene {

/// A world for trying out files, in which only subsystems start. No handle may outlive it.
class TrialWorld : public World {
public:
    using Log = std::function<void(Severity, std::string_view)>;

    TrialWorld(
        const Registry& registry, const Limits& limits,
        Log take_log = [](Severity, std::string_view) {})
        : World{registry, {.threads = 1, .limits = limits, .log = std::move(take_log)}} {
        core::mark_as_trial(*this);
    }
};

}  // namespace troupe::scene
