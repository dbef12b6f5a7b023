#pragma once

#include "result.hpp"
#include "workload.hpp"

namespace troupe::benchmark {

/// The resident bytes per actor that one pass adds, for each entrant in a forked process. Call it
/// before any timing: a child would reuse, uncounted, whatever this process has freed.
Result measure_memory(const Workload& workload, std::size_t actors);

}  // namespace troupe::benchmark
