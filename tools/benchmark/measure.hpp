#pragma once

#include "result.hpp"
#include "workload.hpp"

namespace troupe::benchmark {

/// Returns each entrant's best time over the rounds, in nanoseconds per item. The entrants take
/// turns in every round, so that other load on the machine affects them all alike. Throws if their
/// checksums differ.
Result measure(const Workload& workload, std::size_t actors, unsigned rounds);

}  // namespace troupe::benchmark
