#pragma once

#include <cstdint>

namespace troupe::core {

struct Clock {
    double steps_per_second = 60;
    std::uint64_t steps = 0;
    /// The steps that were not paused.
    std::uint64_t ticks = 0;
    /// Real time that `advance` has not yet stepped through, in steps.
    double owed = 0;
    bool paused = false;
    /// The tick and time at which the rate was last set, so that changing the rate does not make
    /// time jump.
    std::uint64_t ticks_then = 0;
    double time_then = 0;

    [[nodiscard]] double time() const {
        return time_then + (static_cast<double>(ticks - ticks_then) / steps_per_second);
    }
    void set_rate(double rate) {
        time_then = time();
        ticks_then = ticks;
        steps_per_second = rate;
    }
};

}  // namespace troupe::core
