#pragma once

#include "result.hpp"
#include "workload.hpp"

namespace troupe::benchmark {

Workload script_update();
/// Measures the longest time from one scripted update to the next, in which the collector works,
/// while the actors do vector arithmetic. The figure is the best of the rounds.
Result script_pause(std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
