#pragma once

#include "mixer.hpp"

#include <troupe/ext/sound_output.hpp>

#include <set>

namespace troupe::audio {

/// Mixes in step time, for `ext::SoundOutput`. The same run gives the same samples.
class Capture {
public:
    Capture(World& world, ext::SoundOutput::Listener listener);

    /// Gives the listener one step's samples.
    void play(const Mix& mix);

private:
    void render(std::size_t count);

    World& world_;
    ext::SoundOutput::Listener listener_;
    /// Null in a build with no OpenAL.
    std::unique_ptr<Mixer> mixer_;
    /// The part of a frame that is still owed, if a step is not a whole number of them.
    double owed_ = 0.5;
    std::vector<glm::vec2> frames_;
    std::vector<std::int16_t> samples_;
    std::set<std::string> failed_files_;
};

}  // namespace troupe::audio
