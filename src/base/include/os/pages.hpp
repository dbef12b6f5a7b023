#pragma once

#include <troupe/core/compiler.hpp>

// Memory mapped directly from the system, which can grow without being copied.

#include <cstddef>

namespace troupe::os {

/// Calls the new-handler or throws `std::bad_alloc`, as a failed `new` does. If this function
/// returns, the caller should try again.
TROUPE_API void out_of_memory();

/// Grows a mapping, or creates one if `start` is null. The contents are preserved, but their
/// address may change. Throws `std::bad_alloc`.
[[nodiscard]] TROUPE_API void* grow_pages(void* start, std::size_t bytes, std::size_t wanted);
TROUPE_API void release_pages(void* start, std::size_t bytes) noexcept;

/// The total bytes that `grow_pages` has mapped in this process. Heap statistics omit these bytes.
[[nodiscard]] TROUPE_API std::size_t bytes_in_pages();

}  // namespace troupe::os
