#pragma once

// Everything here needs its mixer's OpenAL context to be current.

#include "mix.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <deque>

namespace troupe::audio {

/// With no sound card, ALSA prints eight lines for each try to open one. This stops that, on the
/// calling thread alone.
void silence_alsa();

template <auto& Generate, auto& Delete>
class AlObject {
public:
    AlObject() { Generate(1, &id_); }
    AlObject(const AlObject&) = delete;
    AlObject& operator=(const AlObject&) = delete;
    ~AlObject() { Delete(id_ == 0 ? 0 : 1, &id_); }

    /// 0 if OpenAL has no more of them.
    [[nodiscard]] ALuint id() const { return id_; }

private:
    ALuint id_ = 0;
};

/// An OpenAL source that plays one voice from a short queue of buffers.
class Channel {
public:
    Channel(const Voice& voice, double from_seconds);

    /// Whether the voice can go on in this channel, or needs a new one.
    [[nodiscard]] bool fits(const Voice& voice) const;
    void follow(const Voice& voice, ALuint reverb_slot);
    /// OpenAL fades to the new gain over its next block.
    void silence();
    void refill();

    [[nodiscard]] bool has_drained() const { return has_drained_; }
    [[nodiscard]] const Voice& voice() const { return voice_; }
    [[nodiscard]] const ClipReader& reader() const { return reader_; }

private:
    using Buffer = AlObject<alGenBuffers, alDeleteBuffers>;

    /// Returns false at the clip's end, or if no more speech has arrived.
    bool queue_piece();

    Voice voice_;
    ClipReader reader_;
    bool has_queued_tail_ = false;
    bool has_drained_ = false;
    std::vector<glm::vec2> frames_;
    std::vector<float> mono_;
    /// Declared before the source, since a buffer cannot be deleted while it is queued.
    std::deque<Buffer> queued_;
    AlObject<alGenFilters, alDeleteFilters> filter_;
    AlObject<alGenSources, alDeleteSources> source_;
};

}  // namespace troupe::audio
