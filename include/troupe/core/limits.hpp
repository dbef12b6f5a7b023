#pragma once

#include <cstdint>

namespace troupe {

/// Past a limit comes a quick error that names it. A program can raise them; a scene cannot.
struct Limits {
    std::uint64_t actors_per_file = 4'000'000;
    std::uint64_t file_bytes = 1ULL << 30U;
    std::uint32_t tree_depth = 4096;
    std::uint32_t json_nesting = 1024;
    std::uint32_t prefab_nesting = 64;
    std::uint32_t nested_calls = 128;
    /// A lane's budget for long chains of messages in one phase is the larger of these two.
    std::uint64_t deliveries = 1'000'000;
    std::uint64_t deliveries_per_actor = 64;
    /// Posts, and in each lane the messages that wait for a region.
    std::uint64_t posts_waiting = 1'000'000;
    std::uint32_t lanes = 256;
    double import_seconds = 300;
    std::uint64_t import_bytes = 8ULL << 30U;
};

}  // namespace troupe
