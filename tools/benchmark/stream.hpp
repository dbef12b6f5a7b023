#pragma once

#include <cstddef>

namespace troupe::benchmark {

/// By how many milliseconds the longest step exceeds a usual one, while a region first loads,
/// unloads, and comes back.
struct Stalls {
    double in = 0;
    double out = 0;
    double back = 0;
};

/// Of each, the best of the rounds.
Stalls stream(std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
