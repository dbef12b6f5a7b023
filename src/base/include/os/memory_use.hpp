#pragma once

#include <troupe/core/compiler.hpp>

// Measuring and steadying this process's use of memory, for the benchmark.

namespace troupe::os {

/// The bytes of this process that are in physical memory now, and the most that there have been.
/// Both throw if the system does not say.
[[nodiscard]] TROUPE_API double resident_bytes();
[[nodiscard]] TROUPE_API double peak_resident_bytes();

/// Stops `free` from handing pages back to the system, so that no pass pays to map them again.
TROUPE_API void keep_freed_memory();

/// Merges the heap's small free blocks. Otherwise each pass would get its blocks in a more
/// scattered order than the last, and a subject that allocates much would slow down.
TROUPE_API void tidy_heap();

}  // namespace troupe::os
