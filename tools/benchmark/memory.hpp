#pragma once

#include "result.hpp"
#include "workload.hpp"

namespace troupe::benchmark {

/// The resident bytes per actor that one pass adds, for each entrant in a process of its own.
Result measure_memory(const Workload& workload, std::size_t actors);

}  // namespace troupe::benchmark
