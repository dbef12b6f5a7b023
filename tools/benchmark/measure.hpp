#pragma once

#include "result.hpp"
#include "workload.hpp"

namespace troupe::benchmark {

/// Each entrant's best time over the rounds, in nanoseconds per item. They take turns in every
/// round, so that a busy spell of the machine hits all alike. Throws if their checksums differ.
Result measure(const Workload& workload, std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
