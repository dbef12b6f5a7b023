#pragma once

#include "support/scratch_folder.hpp"

#include <troupe/core/world.hpp>
#include <troupe/scene/live_scene.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace troupe::test {

/// A world in which everything comes and goes, and no name, tag, text or place is used twice. After
/// each round it holds as much as after the last.
class Fair : ScratchFolder {
public:
    static constexpr std::int64_t steps_per_round = 1000;
    static constexpr std::int64_t lanes = 2;

    /// How often each thing has happened.
    struct Counts {
        std::int64_t visitors = 0;
        std::int64_t timers = 0;
        std::int64_t farewells = 0;
        std::int64_t wired = 0;
        std::int64_t drawn = 0;
        std::int64_t arrivals = 0;
        std::int64_t departures = 0;
        std::int64_t reloads = 0;
        std::int64_t scenes = 0;
        std::int64_t saves = 0;
    };

    Fair();

    /// With `loads`, it also starts its scene again, and goes back to a save.
    void run_round(bool loads);

    Counts counts;
    std::string log;
    World world;

private:
    void write_files();
    void steps(int count);
    void visit_regions();

    std::optional<LiveScene> scene_;
    std::int64_t edition_ = 0;
};

}  // namespace troupe::test
