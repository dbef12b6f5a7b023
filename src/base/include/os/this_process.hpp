#pragma once

#include <troupe/core/compiler.hpp>

// The limits, streams and other resources of the running process.

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>

namespace troupe::os {

/// Makes this process end when its parent ends, or shortly after `seconds`, and limits its
/// allocations to `bytes`. In a build where an allocation cannot be made to fail, such as under
/// AddressSanitizer, the process exits with `out_of_memory_status` instead.
TROUPE_API void limit_process(std::uint64_t seconds, std::uint64_t bytes, int out_of_memory_status);

/// The stream whose lines reach the parent's `run_child` callback. Null if there is no such stream.
[[nodiscard]] TROUPE_API std::FILE* open_progress_stream();

/// Returns the only stream that still reaches standard output, or null if standard output is
/// closed. Afterwards, anything that a library prints to `stdout` goes to standard error.
[[nodiscard]] TROUPE_API std::FILE* take_standard_output();

/// Whether the stream leads to a terminal on which a line can be rewritten.
[[nodiscard]] TROUPE_API bool supports_ansi_escapes(std::FILE* stream);

/// The processor time that the calling thread has used.
[[nodiscard]] TROUPE_API double thread_nanoseconds();

/// Makes an empty folder in the system's temporary folder, which only this user can open. The
/// caller must remove it. Throws `Error`.
[[nodiscard]] TROUPE_API std::filesystem::path make_temporary_folder(const std::string& prefix);

}  // namespace troupe::os
