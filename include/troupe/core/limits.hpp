#pragma once

#include <cstdint>

namespace troupe {

/// Exceeding a limit fails at once, with an error that names the limit. A program can raise the
/// limits, but a scene cannot.
struct Limits {
    std::uint64_t actors_per_file = 4'000'000;
    std::uint64_t file_bytes = 1ULL << 30U;
    std::uint32_t tree_depth = 4096;
    std::uint32_t json_nesting = 1024;
    std::uint32_t prefab_nesting = 64;
    std::uint32_t nested_calls = 128;
    /// In one phase, a lane's budget for long chains of messages is the larger of `deliveries` and
    /// `deliveries_per_actor` times its number of actors.
    std::uint64_t deliveries = 1'000'000;
    std::uint64_t deliveries_per_actor = 64;
    /// Limits the waiting posts, and also each lane's messages that are waiting for a region.
    std::uint64_t posts_waiting = 1'000'000;
    std::uint32_t lanes = 256;
    /// What one callback of a script may use, with the callbacks that it sets off. The time only
    /// stops a script whose few instructions are very slow.
    std::uint64_t script_instructions = 10'000'000;
    std::uint64_t script_bytes = 1ULL << 28U;
    double script_seconds = 0.75;
    double import_seconds = 300;
    std::uint64_t import_bytes = 8ULL << 30U;
};

}  // namespace troupe
