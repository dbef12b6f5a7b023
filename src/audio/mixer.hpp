#pragma once

#include "mix.hpp"

namespace troupe::audio {

/// Turns mixes into samples, for a device or for memory. Only one thread may use it at a time.
class Mixer {
public:
    /// The caller must `pump` at least this often, in seconds of sound.
    static constexpr double longest_gap = 0.02;

    Mixer() = default;
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    virtual ~Mixer() = default;

    /// Starts the voices that are new, and fades out those that have gone.
    virtual void apply(const Mix& mix) = 0;
    /// Decodes what is about to be heard. `seconds` of sound have passed since the last call.
    virtual void pump(double seconds) = 0;
    [[nodiscard]] virtual bool is_silent() const = 0;
    /// The files that could not be streamed since the last call.
    [[nodiscard]] virtual std::vector<std::string> take_failed_files() = 0;

    /// For a mixer in memory: mixes the next frames.
    virtual void render(std::span<glm::vec2> frames) = 0;
    /// For a device: false once it is lost, or is no longer the system's choice. It is slow.
    [[nodiscard]] virtual bool is_current() const = 0;
};

enum class MixerKind : std::uint8_t { device, memory };

/// Throws `Error` with the reason if there is no device, or no OpenAL.
[[nodiscard]] std::unique_ptr<Mixer> open_mixer(MixerKind kind, bool hrtf);

/// The system's microphone, which listens for as long as it exists.
class Microphone {
public:
    Microphone() = default;
    Microphone(const Microphone&) = delete;
    Microphone& operator=(const Microphone&) = delete;
    virtual ~Microphone() = default;

    /// The samples since the last call, at `SpeechBuffer::rate`.
    [[nodiscard]] virtual std::vector<float> read() = 0;
};

/// Throws `Error`, as `open_mixer` does.
[[nodiscard]] std::unique_ptr<Microphone> open_microphone();

}  // namespace troupe::audio
