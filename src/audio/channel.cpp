#include "channel.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::audio {
namespace {

constexpr int pieces_per_second = 20;
/// Speech is queued in shorter pieces, since all that is queued delays it.
constexpr int speech_pieces_per_second = 40;
constexpr int tails_per_second = 50;
/// Covers a device's own buffers, a late thread, and a rise in pitch.
constexpr float pieces_ahead = 5;
/// A nearer sound surrounds the listener, so one that passes through the head does not jump.
constexpr float head_radius = 0.1F;
constexpr float treble_through_walls = 0.03F;

}  // namespace

Channel::Channel(const Voice& voice, double from_seconds)
    : voice_{voice}, reader_{voice.clip, from_seconds, voice.loops} {
    const ALuint source = source_.id();
    alSourcei(source, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(source, AL_MAX_GAIN, alGetFloat(AL_GAIN_LIMIT_SOFT));
    alSourcef(source, AL_SOURCE_RADIUS, head_radius);
    alSourcei(source, AL_DIRECT_CHANNELS_SOFT, voice.position ? AL_FALSE : AL_TRUE);
    // The resamplers are in order of quality.
    alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1);
    alFilteri(filter_.id(), AL_FILTER_TYPE, AL_FILTER_LOWPASS);
}

bool Channel::fits(const Voice& voice) const {
    return voice.clip == voice_.clip && voice.loops == voice_.loops &&
           voice.position.has_value() == voice_.position.has_value();
}

void Channel::follow(const Voice& voice, ALuint reverb_slot) {
    voice_ = voice;
    const ALuint source = source_.id();
    const auto filter = static_cast<ALint>(filter_.id());
    alSourcef(source, AL_PITCH, voice.pitch);
    alSourcef(source, AL_GAIN, voice.reverb_gain);
    if (!voice.position) {
        return;
    }
    alSource3f(source, AL_POSITION, voice.position->x, voice.position->y, voice.position->z);
    alFilterf(filter, AL_LOWPASS_GAINHF, std::pow(treble_through_walls, voice.muffling));
    alFilterf(filter, AL_LOWPASS_GAIN, 1);
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(reverb_slot), 0, filter);
    // A filter cannot amplify, so the source has the greater gain, and the direct path less.
    alFilterf(filter, AL_LOWPASS_GAIN, std::fmin(voice.gain / voice.reverb_gain, 1.0F));
    alSourcei(source, AL_DIRECT_FILTER, filter);
}

void Channel::silence() {
    alSourcef(source_.id(), AL_GAIN, 0);
}

void Channel::refill() {
    const ALuint source = source_.id();
    if (has_drained_ || source == 0) {
        has_drained_ = true;
        return;
    }
    // The state is read first, so that a source which stops meanwhile does not replay its queue.
    ALint state = 0;
    ALint played = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    alGetSourcei(source, AL_BUFFERS_PROCESSED, &played);
    for (; played > 0; --played) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(source, 1, &buffer);
        queued_.pop_front();
    }
    const auto wanted = static_cast<std::size_t>(pieces_ahead * std::max(voice_.pitch, 1.0F));
    while (queued_.size() < wanted && queue_piece()) {
    }
    has_drained_ = queued_.empty() && !voice_.clip->speech;
    if (state != AL_PLAYING && !queued_.empty()) {
        alSourcePlay(source);
    }
}

bool Channel::queue_piece() {
    const int rate = voice_.clip->rate;
    if (voice_.clip->speech) {
        voice_.clip->speech->take(rate / speech_pieces_per_second, queued_.empty(), frames_);
    } else {
        reader_.read((rate / pieces_per_second) + 1, frames_);
    }
    if (frames_.empty()) {
        if (voice_.clip->speech || std::exchange(has_queued_tail_, true)) {
            return false;
        }
        // OpenAL cuts off what is still in its filters when a source ends, which would click.
        frames_.resize((rate / tails_per_second) + 1, glm::vec2{0});
    }
    const ALuint buffer = queued_.emplace_back().id();
    if (voice_.position) {
        // OpenAL places only sounds of one channel.
        mono_.resize(frames_.size());
        std::ranges::transform(frames_, mono_.begin(),
                               [](glm::vec2 frame) { return (frame.x + frame.y) / 2; });
        alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, mono_.data(),
                     static_cast<ALsizei>(std::span{mono_}.size_bytes()), rate);
    } else {
        alBufferData(buffer, AL_FORMAT_STEREO_FLOAT32, frames_.data(),
                     static_cast<ALsizei>(std::span{frames_}.size_bytes()), rate);
    }
    alSourceQueueBuffers(source_.id(), 1, &buffer);
    return true;
}

}  // namespace troupe::audio
