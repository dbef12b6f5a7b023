#pragma once

#include "read/scene_reader.hpp"

#include <vector>

namespace troupe::scene {

/// Writes a scene's values into subsystems. The destructor restores the old values unless `keep`
/// has been called.
class SubsystemSettings {
public:
    SubsystemSettings(World& world, const ScenePlan& plan, Faults& faults)
        : world_{world}, plan_{plan}, faults_{faults} {}
    SubsystemSettings(const SubsystemSettings&) = delete;
    SubsystemSettings& operator=(const SubsystemSettings&) = delete;
    ~SubsystemSettings();

    /// Writes the values that name no actors. A new subsystem gets them before its `start`.
    void write_plain();
    void write_references();
    /// Commits the new values, and returns the values that they replaced.
    [[nodiscard]] std::vector<Assignment> keep() { return std::exchange(previous_, {}); }

private:
    void write(const Assignment& setting, Behaviour& subsystem);

    World& world_;
    const ScenePlan& plan_;
    Faults& faults_;
    std::vector<Assignment> previous_;
};

}  // namespace troupe::scene
