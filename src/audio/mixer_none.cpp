#include "mixer.hpp"

namespace troupe::audio {

std::unique_ptr<Mixer> open_mixer(MixerKind /*kind*/, bool /*hrtf*/) {
    throw Error{"this build of Troupe has no OpenAL"};
}

std::unique_ptr<Microphone> open_microphone() {
    throw Error{"this build of Troupe has no OpenAL"};
}

}  // namespace troupe::audio
