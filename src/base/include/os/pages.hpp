#pragma once

#include <troupe/core/compiler.hpp>

// Memory straight from the system, which can grow without being copied.

#include <cstddef>

namespace troupe::os {

/// Does what `new` does when it fails. If this returns, the caller should try again.
TROUPE_API void out_of_memory();

/// With null, gives new pages. The contents stay, though they may move. Throws `std::bad_alloc`.
[[nodiscard]] TROUPE_API void* grow_pages(void* start, std::size_t bytes, std::size_t wanted);
TROUPE_API void release_pages(void* start, std::size_t bytes) noexcept;

/// In the whole process. No count of the heap has them.
[[nodiscard]] TROUPE_API std::size_t bytes_in_pages();

}  // namespace troupe::os
