#pragma once

#include "result.hpp"

namespace troupe::benchmark {

/// By how much the longest step exceeds a usual one while a region first loads, unloads, and
/// comes back. Of each, the best of the rounds.
std::vector<Result> stream(std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
