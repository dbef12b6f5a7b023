#pragma once

// What there is to hear, as plain data that can go to another thread. It is to sound what a draw
// list is to the picture.

#include "clip.hpp"

#include <glm/vec3.hpp>

#include <compare>

namespace troupe::audio {

/// Names one playing of a clip.
struct VoiceId {
    std::uint64_t load = 0;
    /// 0 for a sound of `@audio`'s own.
    std::uint64_t actor = 0;
    std::uint64_t take = 0;
    /// Set for a person's speech.
    std::optional<std::uint32_t> speaker{};

    auto operator<=>(const VoiceId&) const = default;
};

struct Voice {
    VoiceId id{};
    std::shared_ptr<const Clip> clip{};
    /// Where the world is in the clip. A mixer starts there, and then keeps its own place.
    double time = 0;
    bool loops = false;
    /// The world has reached the clip's end, and a mixer that lags behind should play on to it.
    bool ended = false;
    /// In the listener's space. Empty if the sound is not spatial.
    std::optional<glm::vec3> position{};
    float gain = 1;
    /// The gain into the reverb, which is no less than `gain`.
    float reverb_gain = 1;
    float pitch = 1;
    /// From 0 to 1, how much of the treble a wall takes away.
    float muffling = 0;
};

struct Reverb {
    float volume = 0;
    float seconds = 1;
    float damping = 0;

    bool operator==(const Reverb&) const = default;
};

struct Mix {
    std::vector<Voice> voices{};
    Reverb reverb{};
    bool hrtf = false;
};

}  // namespace troupe::audio
