#pragma once

#include "read/scene_reader.hpp"

#include <vector>

namespace troupe::scene {

/// Writes a scene's values into subsystems, and puts the old ones back unless it is told to `keep`.
class SubsystemSettings {
public:
    SubsystemSettings(World& world, const ScenePlan& plan, Faults& faults)
        : world_{world}, plan_{plan}, faults_{faults} {}
    SubsystemSettings(const SubsystemSettings&) = delete;
    SubsystemSettings& operator=(const SubsystemSettings&) = delete;
    ~SubsystemSettings();

    /// Writes the values that need no actors, ahead of `start` for a subsystem that is new.
    void write_plain();
    void write_references();
    /// Gives the values that were replaced.
    [[nodiscard]] std::vector<Assignment> keep() { return std::exchange(before_, {}); }

private:
    void write(const Assignment& setting, Behaviour& subsystem);

    World& world_;
    const ScenePlan& plan_;
    Faults& faults_;
    std::vector<Assignment> before_;
};

}  // namespace troupe::scene
