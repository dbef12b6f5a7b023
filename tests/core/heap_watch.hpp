#pragma once

#include <cstdint>

namespace troupe::test {

/// These count the whole program's use of `operator new`, which heap_watch.cpp replaces.
std::int64_t allocations_so_far();
std::int64_t bytes_in_use();

}  // namespace troupe::test
