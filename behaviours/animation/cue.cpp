#include "cue.hpp"

#include <troupe/ext/roles.hpp>

#include <cmath>

namespace troupe::animation {
namespace {

/// A client that is nearer than this to the host's time keeps its own, so that it does not stutter.
constexpr double tolerated_drift = 0.1;

}  // namespace

void Cue::describe(StructType<Cue>& type) {
    type.name("AnimatorCue")
        .field("starts", &Cue::starts)
        .field("from", &Cue::from, {.min = 0})
        .field("speed", &Cue::speed)
        .field("plays", &Cue::plays);
    ext::mark_drifting(type, {"plays"});
}

std::optional<Plays> Cue::follow(const World& world, Starts& own_starts, const Plays& own) const {
    const ext::Arrival arrival = ext::arrival(world);
    const bool has_started = own_starts.count.take(world, starts) > 0;
    own_starts.from = from;
    const bool keeps_own = arrival == ext::Arrival::news && !has_started && speed != 0 &&
                           clip_of(own) == clip_of(plays) &&
                           std::abs(time_of(own) - time_of(plays)) < tolerated_drift;
    if (arrival == ext::Arrival::local || keeps_own || plays.size() > max_plays) {
        return std::nullopt;
    }
    Plays taken = plays;
    // The client plays from the start too, so that it misses none of the clip's events.
    if (has_started && speed != 0) {
        seek(taken, from);
    }
    return taken;
}

void note_start(const World& world, Starts& starts, const Plays& plays) {
    if (ext::arrival(world) == ext::Arrival::local) {
        starts.count.add(world, 1);
        starts.from = time_of(plays);
    }
}

}  // namespace troupe::animation
