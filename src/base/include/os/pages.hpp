#pragma once

#include <troupe/core/compiler.hpp>

// Memory mapped directly from the system, which can grow without being copied.

#include <cstddef>

namespace troupe::os {

/// Calls the new-handler or throws `std::bad_alloc`, as a failed `new` does. If this function
/// returns, the caller should try again.
TROUPE_API void out_of_memory();

struct Pages {
    void* start = nullptr;
    std::size_t bytes = 0;
    /// How far the pages can grow where they are.
    std::size_t reserved = 0;
};

/// Grows a mapping to at least `wanted` bytes, or creates one if `old` is empty. The contents are
/// preserved, but their address may change. Throws `std::bad_alloc`.
[[nodiscard]] TROUPE_API Pages grow_pages(Pages old, std::size_t wanted);
TROUPE_API void release_pages(Pages pages) noexcept;
/// From now on, released mappings are kept and used again, as a heap can do with its memory. This
/// is for the benchmark, which calls it before it starts any thread.
TROUPE_API void keep_released_pages();

/// The total bytes that `grow_pages` has mapped in this process. Heap statistics omit these bytes.
[[nodiscard]] TROUPE_API std::size_t bytes_in_pages();

}  // namespace troupe::os
