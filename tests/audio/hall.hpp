#pragma once

#include "support/play.hpp"

#include <troupe/audio/audio.hpp>

#include <sndfile.h>

namespace troupe::test {

using audio::PlaySound;
using audio::Sound;
using audio::SoundFinished;
using audio::StopSound;

/// With sound, physics, scripts and the network.
const Registry& with_audio();

struct Recipe {
    double seconds = 1;
    double hertz = 500;
    int rate = 48000;
    int channels = 1;
    int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    /// If not negative, the other channels are silent.
    int only_channel = -1;
    /// The amplitude rises evenly from this to 0.5.
    double first_amplitude = 0.5;
};

/// The bytes of a file with a cosine, which starts at its peak and so would click. At 0 Hz the file
/// has noise instead.
std::string sound_file(const Recipe& recipe = {});

/// One ear's samples, from -1 to 1.
struct Ear {
    std::vector<double> samples;

    [[nodiscard]] Ear between(double from_seconds, double to_seconds) const;
    /// The amplitude of a sine of the same power.
    [[nodiscard]] double level() const;
    [[nodiscard]] double level_at(double hertz) const;
    /// By the number of zero crossings.
    [[nodiscard]] double hertz() const;
    [[nodiscard]] double largest_step() const;
};

/// A scene whose mix is kept. It has the files "tone.wav", of a second, and "noise.wav", and the
/// camera "/ear" at the origin. The actors may end with a comma.
struct Hall : Play {
    explicit Hall(const std::string& actors, const std::string& audio = "", Files files = {});

    /// Steps for that long.
    void wait(double seconds);
    [[nodiscard]] AssetPath file(const std::string& name) const;

    Ear left;
    Ear right;
};

/// The actor "/s", whose sound plays from the start.
std::string sounding(const std::string& fields, const std::string& position = "0, 0, -1",
                     const std::string& name = "s");
void capture(World& world, Ear& left, Ear& right);

inline doctest::Approx about(double value, double share = 0.03) {
    return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace troupe::test
