// The passing of time for an `Animator` or an `AnimationLayer`. Each has a list of plays, in which
// every play fades in over the earlier ones.
#pragma once

#include "library.hpp"

namespace troupe::animation {

/// Beyond this many plays, the oldest is removed at once.
inline constexpr std::size_t max_plays = 16;

/// The way that a play's time went in one step.
struct Stride {
    double from = 0;
    double to = 0;
    /// How often the time wrapped on the way. It is negative if the time went backward.
    int laps = 0;
};

/// One playing of a motion. An empty name stands for the pose below.
struct Play {
    std::string clip{};
    std::optional<bool> loop{};
    double time = 0;
    double fade = 0;
    double share = 1;
    bool finished = false;
    /// Whether the time has been set and has not moved since, so an event at that time is still
    /// due.
    bool fresh = true;
    /// For a blend: its smoothed parameters, and the member whose events it sends.
    std::optional<glm::vec2> point{};
    std::uint32_t leader = 0;

    /// Valid only within the step that has advanced the play.
    Stride stride{};

    static void describe(StructType<Play>& type);

    [[nodiscard]] Motion::Weights weights(const Motion& motion,
                                          const Animator::Parameters& parameters) const;
};

using Plays = std::vector<Play>;

/// What advancing a list of plays depends on.
struct Playback {
    const Library& library;
    const Animator::Parameters& parameters;
    bool loop = true;
    double speed = 1;
    /// Gets `ClipLooped` and `ClipFinished`.
    Actor owner;
    /// Gets `ClipEvent`, and may be null.
    Actor listener;

    void advance(Plays& plays, double seconds) const;
};

// These act on the newest play.
[[nodiscard]] std::string clip_of(const Plays& plays);
[[nodiscard]] double time_of(const Plays& plays);
/// Throws `Error` for a time that is negative or not finite.
void seek(Plays& plays, double time);

/// The play that a message asks for. Throws `Error` if the library lacks its clip.
[[nodiscard]] Play play_for(const PlayClip& message, const Plays& plays, const Library& library,
                            double fade);
/// Adds a play at its beginning, which is the motion's end if the speed is negative.
void begin(Plays& plays, Play play, const Library& library, double speed);
/// Moves the play that a scene has asked for to its end, if it is to play backward.
void begin_first(Plays& plays, const Library& library, double speed);
/// Call this only after a pose has put back the channels of the covered plays.
void drop_covered(Plays& plays, const Library& library);

/// Logs a mistake that is not the behaviour's own, and for which throwing would disable it.
void log_error(const Behaviour& behaviour, std::string_view text);

}  // namespace troupe::animation
