#include "channel.hpp"
#include "mixer.hpp"

#include <troupe/core/error.hpp>

namespace troupe::audio {
namespace {

/// The device keeps this many samples for a step that comes late.
constexpr ALCsizei buffered_samples = SpeechBuffer::rate / 4;

class OpenAlMicrophone final : public Microphone {
public:
    OpenAlMicrophone() {
        if (!device_) {
            throw Error{"there is no microphone"};
        }
        alcCaptureStart(device_.get());
    }

    std::vector<float> read() override {
        ALCint count = 0;
        alcGetIntegerv(device_.get(), ALC_CAPTURE_SAMPLES, 1, &count);
        std::vector<float> samples(std::clamp(count, 0, buffered_samples));
        if (!samples.empty()) {
            alcCaptureSamples(device_.get(), samples.data(), static_cast<ALCsizei>(samples.size()));
        }
        return samples;
    }

private:
    std::unique_ptr<ALCdevice, decltype(&alcCaptureCloseDevice)> device_{
        alcCaptureOpenDevice(nullptr, SpeechBuffer::rate, AL_FORMAT_MONO_FLOAT32, buffered_samples),
        alcCaptureCloseDevice};
};

}  // namespace

std::unique_ptr<Microphone> open_microphone() {
    silence_alsa();
    return std::make_unique<OpenAlMicrophone>();
}

}  // namespace troupe::audio
