#pragma once

// What a recording has that an input file does not: its first line, and its hashes.

#include "scene/document.hpp"

#include <map>
#include <optional>
#include <string>

namespace troupe::detail {

struct RecordingHeader {
    std::string build;
    std::optional<std::uint64_t> seed;
    Place place;
};

/// Empty if the line is not a header, or after a fault.
std::optional<RecordingHeader> read_header(Document& document, Json line);

/// Compares a running world with a recording's hashes.
class Replay {
public:
    /// Reads a line with a "hash", and gives its step.
    std::uint64_t add(Document& document, Json line);
    /// After loading and after each step. At the first difference, logs an error and quits.
    void compare(World& world);

private:
    struct Expected {
        std::string hash;
        Place place;
    };

    std::map<std::uint64_t, Expected> hashes_;
    std::optional<std::uint64_t> agreed_;
};

}  // namespace troupe::detail
