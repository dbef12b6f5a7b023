#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::assets {

struct ChildResult {
    enum class End : std::uint8_t { exited, signalled, timed_out };

    End end = End::exited;
    /// The exit status, or the signal.
    int code = 0;
    std::string output;
    /// The last few thousand bytes of standard error.
    std::string errors;
};

/// Called many times a second with the last whole line, if any, that the child has written to
/// `progress_descriptor`. If it throws, the child is killed.
using Watcher = std::function<void(std::chrono::duration<double> elapsed, std::string_view line)>;

/// Runs a program, with no shell, until it ends or is killed for taking too long. Any thread may
/// call this. Throws `std::system_error` if the program cannot be started.
[[nodiscard]] ChildResult run_child(std::vector<std::string> command,
                                    std::chrono::duration<double> time_limit,
                                    const Watcher& watcher);

/// In words, such as "Segmentation fault".
[[nodiscard]] std::string signal_name(int signal);

/// Whether it leads to a terminal on which a line can be rewritten.
[[nodiscard]] bool takes_escapes(std::FILE* stream);

}  // namespace troupe::assets
