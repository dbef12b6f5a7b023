#pragma once

#include <troupe/scene/live_scene.hpp>

#include <set>

namespace troupe::app {

/// `--watch`: keeps a world up with its files, and tells the user what is wrong in them.
class Watch {
public:
    /// Loads the scene.
    Watch(World& world, const std::string& file);

    /// Between frames.
    void poll();
    /// Logs the faults that are new, and shows the errors. `poll` does so too.
    void report();
    /// Whether an error is still unmended.
    [[nodiscard]] bool failing() const { return failing_; }

private:
    World& world_;
    LiveScene scene_;
    /// The faults of the last report, which are not logged again.
    std::set<std::string> logged_;
    bool failing_ = false;
};

}  // namespace troupe::app
