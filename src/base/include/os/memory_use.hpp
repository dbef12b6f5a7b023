#pragma once

#include <troupe/core/compiler.hpp>

// Measures and stabilises this process's memory use, for the benchmark.

namespace troupe::os {

/// The current and the peak resident set size. Both throw if the system does not report the value.
[[nodiscard]] TROUPE_API double resident_bytes();
[[nodiscard]] TROUPE_API double peak_resident_bytes();

/// Stops `free` and `release_pages` from handing pages back to the system, so that no pass pays to
/// map them again.
TROUPE_API void keep_freed_memory();

/// Merges the heap's small free blocks. Otherwise each pass would get its blocks in a more
/// scattered order than the last, and a subject that allocates much would slow down.
TROUPE_API void tidy_heap();

}  // namespace troupe::os
