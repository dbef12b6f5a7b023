#pragma once

#include <troupe/core/compiler.hpp>

#include <chrono>
#include <cstdint>

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::os {

struct ChildResult {
    enum class End : std::uint8_t { exited, signalled, timed_out };

    End end = End::exited;
    /// The exit status, or the signal.
    int code = 0;
    std::string output;
    /// The last few thousand bytes of standard error.
    std::string errors;
};

/// Called many times a second with the last complete line, if any, that the child has written to
/// its `open_progress_stream()`. If the callback throws, the child is killed.
using ProgressCallback =
    std::function<void(std::chrono::duration<double> elapsed, std::string_view line)>;

/// Runs a program, without a shell, until it exits or is killed at the time limit. Any thread may
/// call this. Ctrl-C does not interrupt the program, so the caller decides when the program ends.
/// Throws `std::system_error` if the program cannot be started.
[[nodiscard]] TROUPE_API ChildResult run_child(const std::vector<std::string>& command,
                                               std::chrono::duration<double> time_limit,
                                               const ProgressCallback& on_progress);

/// Returns the signal's description, such as "Segmentation fault".
[[nodiscard]] TROUPE_API std::string signal_name(int signal);

}  // namespace troupe::os
