#pragma once

#include "playback.hpp"

namespace troupe::animation {

/// What a host tells its clients of an `Animator` or a layer. Each peer advances the clips itself,
/// so a cue is sent only when a clip starts, or its time or speed is set.
struct Cue {
    std::uint64_t starts = 0;
    double from = 0;
    double speed = 1;
    Plays plays{};

    static void describe(StructType<Cue>& type);

    /// Notes the cue in `own_starts`. Returns the plays that should replace `own`, if any.
    [[nodiscard]] std::optional<Plays> follow(const World& world, Starts& own_starts,
                                              const Plays& own) const;
};

/// Call this when the newest play has begun, or its time has been set.
void note_start(const World& world, Starts& starts, const Plays& plays);

}  // namespace troupe::animation
