#include "capture.hpp"

#include "speaker.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::audio {

Capture::Capture(World& world, ext::SoundOutput::Listener listener)
    : world_{world}, listener_{std::move(listener)} {
    try {
        mixer_ = open_mixer(MixerKind::memory, false);
    } catch (const Error& error) {
        world.log(Severity::warning, std::string{"the mix is silent, since "} + error.what());
    }
}

void Capture::play(const Mix& mix) {
    constexpr double rate = ext::SoundOutput::frames_per_second;
    if (mixer_) {
        mixer_->apply(mix);
    }
    owed_ += rate / world_.steps_per_second();
    while (owed_ >= 1) {
        const auto count = static_cast<std::size_t>(std::min(owed_, rate * Mixer::longest_gap));
        render(count);
        owed_ -= static_cast<double>(count);
    }
}

void Capture::render(std::size_t count) {
    frames_.assign(count, glm::vec2{0});
    if (mixer_) {
        mixer_->pump(static_cast<double>(count) / ext::SoundOutput::frames_per_second);
        mixer_->render(frames_);
        for (const std::string& file : mixer_->take_failed_files()) {
            if (failed_files_.insert(file).second) {
                world_.log(Severity::error, streaming_failure(file));
            }
        }
    }
    samples_.clear();
    for (const glm::vec2 frame : frames_) {
        for (const float sample : {frame.x, frame.y}) {
            samples_.push_back(static_cast<std::int16_t>(
                std::clamp<long>(std::lround(sample * 32768), INT16_MIN, INT16_MAX)));
        }
    }
    listener_(samples_);
}

}  // namespace troupe::audio
