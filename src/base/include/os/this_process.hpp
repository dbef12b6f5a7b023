#pragma once

#include <troupe/core/compiler.hpp>

// The limits and the streams of the running process.

#include <cstdint>
#include <cstdio>

namespace troupe::os {

/// From now on the process ends with the one that started it, or a little after `seconds`, and
/// cannot allocate more than `bytes`. In a build where an allocation cannot be made to fail, as
/// under AddressSanitizer, the process exits with `out_of_memory_status` instead.
TROUPE_API void limit_process(std::uint64_t seconds, std::uint64_t bytes, int out_of_memory_status);

/// The stream whose lines reach the watcher of `run_child` in the parent. Null if there is none.
[[nodiscard]] TROUPE_API std::FILE* open_progress_stream();

/// Gives the only stream that reaches standard output, or null if that is closed. From now on,
/// whatever a library prints to `stdout` goes to standard error.
[[nodiscard]] TROUPE_API std::FILE* take_standard_output();

/// Whether the stream leads to a terminal on which a line can be rewritten.
[[nodiscard]] TROUPE_API bool takes_escapes(std::FILE* stream);

}  // namespace troupe::os
