#pragma once

// What a recording has that an input file does not: its first line, and its hashes.

#include "core/hash.hpp"
#include "read/document.hpp"

#include <map>
#include <optional>
#include <string>

namespace troupe::scene {

struct RecordingHeader {
    int version = 0;
    std::optional<std::uint64_t> seed;
    /// Format 1 has none.
    core::Coverage coverage;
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
    /// For a world that will be stepped no further: logs an error if it has quit too early.
    void conclude(World& world);

    core::Coverage coverage;

private:
    struct Expected {
        std::uint64_t hash = 0;
        /// Those that have changed since the line before. One with no hash has gone.
        std::vector<std::pair<std::string, std::optional<std::uint64_t>>> parts;
        Place place;
    };

    [[nodiscard]] std::string differences(const World& world, const core::HashParts& parts) const;
    void fail(World& world, const Place& place, const std::string& text);

    /// By step, from the next to be compared.
    std::map<std::uint64_t, Expected> hashes_;
    /// As the lines before those left them.
    core::HashParts recorded_;
    std::optional<std::uint64_t> agreed_;
};

}  // namespace troupe::scene
