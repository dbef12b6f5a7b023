#pragma once

#include <cstdint>
#include <functional>

namespace troupe::test {

/// The bytes gained from the second tenth of the rounds to the last. Each figure is the least of
/// its rounds, since another thread may still be freeing something.
std::int64_t growth_over(int rounds, const std::function<void()>& run_round);

}  // namespace troupe::test
