#pragma once

#include <troupe/scene/live_scene.hpp>

#include <set>

namespace troupe::app {

/// Implements `--watch`: applies file changes to a running world, and reports faults in the files.
class Watch {
public:
    /// Loads the scene.
    Watch(World& world, const std::string& file);

    /// Call this between frames.
    void poll();
    /// Logs new faults, and shows the errors on screen. `poll` also calls this.
    void report();
    /// Whether any error remains unfixed.
    [[nodiscard]] bool failing() const { return failing_; }

private:
    World& world_;
    LiveScene scene_;
    /// The faults of the last report, which are not logged again.
    std::set<std::string> logged_;
    bool failing_ = false;
};

}  // namespace troupe::app
