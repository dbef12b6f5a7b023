#pragma once

#include "result.hpp"

namespace troupe::benchmark {

/// Measures by how much the longest step exceeds a usual step while a region first loads, unloads,
/// and loads again. Each figure is the best of the rounds.
std::vector<Result> stream(std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
