#pragma once

// A timeline lets a running world go back to any of its earlier steps, exactly. It records the
// world's inputs to a temporary folder, and keeps snapshots of the world in memory. To go to a
// step, it restores an earlier snapshot, and the world's next steps then replay the recording.
//
//     troupe::Timeline timeline{world};
//     ...
//     for (timeline.rewind(600); world.steps() < 600;) {
//         world.step();
//     }
//
// Use a timeline between steps, and destroy it before its world and the world's `LiveScene`.

#include <troupe/core/world.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace troupe {

struct TimelineOptions {
    /// The most bytes that the snapshots may take. Beyond that, some are dropped, so that a rewind
    /// has more steps to replay.
    std::size_t memory = std::size_t{256} << 20U;
    /// A snapshot is due once the steps since the last one have taken this much real time.
    double seconds_between_snapshots = 0.04;
};

class TROUPE_API Timeline {
public:
    /// Begins at the world's present step. Throws `Error` if the world is being recorded already.
    explicit Timeline(World& world, const TimelineOptions& options = {});
    /// Lets a second world, which has loaded the same scene, replay what `recording` has recorded.
    /// Such a world must not be stepped beyond `last_step`.
    Timeline(World& world, const Timeline& recording);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    ~Timeline();

    /// The first step rises only if the snapshots after reloads alone exceed the memory.
    [[nodiscard]] std::uint64_t first_step() const;
    [[nodiscard]] std::uint64_t last_step() const;
    [[nodiscard]] std::size_t snapshot_bytes() const;

    /// Puts the world at that step or shortly before it, and makes every handle dead unless the
    /// world was there already. A replayed step that differs from the recording logs a warning.
    /// Throws `Error` if a file that the world needs has gone.
    void rewind(std::uint64_t step);
    /// Whether the world's next step is replayed. This ends at the last step.
    [[nodiscard]] bool replays() const;
    /// Forgets the later steps, and records from here. Background work that was under way delivers
    /// its reply in the next step. A live reload does this too.
    void branch();
    /// Lets the second worlds replay all the steps so far.
    void flush();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace troupe
