#pragma once

// Small worlds that are made from descriptions alone, with what `troupe check` accepts.

#include "support/scratch_folder.hpp"

#include <troupe/core/random.hpp>
#include <troupe/core/registry.hpp>

#include <set>
#include <string>
#include <vector>

namespace troupe::test {

/// The stock types, and those of every module that the command would load.
const Registry& compiled_types();
/// Those, and the types of the script that every plot has.
const Registry& every_type();
/// Whether this build has that behaviour or subsystem.
bool has_type(std::string_view name);

/// A game's folder, with one file of each kind that a field may name.
struct GameFolder : ScratchFolder {
    GameFolder();
};

/// An input. Its step is even, and counts from when the actors begin to update.
struct Cue {
    std::int64_t step = 0;
    /// A subsystem, or a path that lacks the region's name.
    std::string to;
    std::string send;
    std::string with{};

    /// As an input file has it.
    [[nodiscard]] std::string line(std::uint64_t in_step, std::string_view under) const;
};

/// One type in use. Texts are JSON.
struct Sketch {
    const meta::BehaviourDescription* type = nullptr;
    /// Behaviours that it needs above it and beside it, each followed by a comma.
    std::string above{};
    std::string beside{};
    /// Its properties, likewise.
    std::string members{};
    /// Every type that its actors have.
    std::set<std::string> types{};
    /// The messages that it handles, with their defaults and with other values.
    std::vector<Cue> cues{};
};

/// One for each registered behaviour and subsystem, with as many properties set as will go.
const std::vector<Sketch>& sketches();

/// What the ways run.
struct Plot {
    static constexpr int steps = 40;

    std::string subsystems;
    /// Each is the members of a root.
    std::vector<std::string> roots;
    std::vector<Cue> cues;
    std::set<std::string> types;

    /// Adds a root with the type on its child "it", and cues for all that it handles.
    void add(const Sketch& sketch, Random& random, const std::string& wires = {});
    /// With `lanes` above 1, the roots are dealt out among that many.
    [[nodiscard]] std::string actors(std::size_t lanes) const;
    [[nodiscard]] std::string scene(const std::string& actors) const;
};

/// Some of the sketches, in one place and wired to each other.
Plot random_plot(const std::vector<Sketch>& among, Random& random);

}  // namespace troupe::test
