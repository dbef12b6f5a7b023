#pragma once

// The parts of a recording that an input file lacks: its first line, and its hashes.

#include "core/hash.hpp"
#include "read/document.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>

namespace troupe::scene {

struct RecordingHeader {
    int version = 0;
    std::optional<std::uint64_t> seed;
    /// Empty in format 1.
    core::Coverage coverage;
    Place place;
};

/// Empty if the line is not a header, or after a fault.
std::optional<RecordingHeader> read_header(Document& document, Json line);

/// Compares a running world with a recording's hashes.
class Replay {
public:
    /// Reads a line with a "hash", and returns its step.
    std::uint64_t add(Document& document, Json line);
    /// Call after loading and after each step. At the first difference, it logs an error and quits.
    void compare(World& world);
    /// Call when the world will be stepped no further. Logs an error if it has quit too early.
    void conclude(World& world);

    [[nodiscard]] bool has_differed() const { return has_differed_; }

    /// See `ReplayOptions`.
    bool quits = true;
    core::Coverage coverage;
    /// The messages that the lines read so far say were added while the recorded world ran.
    std::set<std::string, std::less<>> later_messages;

private:
    struct Expected {
        std::uint64_t hash = 0;
        /// The parts that have changed since the previous line. A part with no hash has gone.
        std::vector<std::pair<std::string, std::optional<std::uint64_t>>> parts;
        Place place;
        /// The types that have been added since the previous line.
        core::Coverage added{};
    };

    [[nodiscard]] std::string differences(const World& world, const core::HashParts& parts) const;
    void fail(World& world, const Place& place, const std::string& text);

    /// The lines that have yet to be compared, by step.
    std::map<std::uint64_t, Expected> hashes_;
    /// The recorded parts, accumulated from the earlier lines.
    core::HashParts recorded_;
    std::optional<std::uint64_t> agreed_;
    bool has_differed_ = false;
};

}  // namespace troupe::scene
