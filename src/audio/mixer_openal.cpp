#include "channel.hpp"
#include "mixer.hpp"

#include <troupe/ext/sound_output.hpp>

#ifdef TROUPE_HAS_ALSA
// ALSA's header leaves out the linkage of the one function that is needed here.
extern "C" {
#include <alsa/asoundlib.h>
}
#endif

#include <algorithm>
#include <list>
#include <map>

namespace troupe::audio {
namespace {

/// A device mixes in blocks of about 20 ms, and a fade takes one whole block.
constexpr double release_seconds = 0.06;
/// A frame may come this long after a sound has started. A device still plays its beginning.
constexpr double freshness_seconds = 0.1;
/// Twice the most voices, for those that are fading out or playing to their ends.
constexpr ALCint most_channels = 512;

using AlDevice = std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)>;

/// Makes a context current on this thread alone, since each world has its own.
class CurrentContext {
public:
    explicit CurrentContext(ALCcontext* context) { alcSetThreadContext(context); }
    CurrentContext(const CurrentContext&) = delete;
    CurrentContext& operator=(const CurrentContext&) = delete;
    ~CurrentContext() { alcSetThreadContext(outer_); }

private:
    ALCcontext* outer_ = alcGetThreadContext();
};

std::string default_device_name() {
    // Asking for the list makes OpenAL look at the devices again.
    static_cast<void>(alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER));
    const char* name = alcGetString(nullptr, ALC_DEFAULT_ALL_DEVICES_SPECIFIER);
    return name == nullptr ? "" : name;
}

std::vector<ALCint> attributes_for(MixerKind kind, bool hrtf) {
    std::vector<ALCint> attributes{ALC_HRTF_SOFT,           hrtf ? ALC_TRUE : ALC_FALSE,
                                   ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE,
                                   ALC_MONO_SOURCES,        most_channels};
    if (kind == MixerKind::memory) {
        attributes.insert(attributes.end(), {ALC_FREQUENCY, ext::SoundOutput::frames_per_second,
                                             ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                             ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT});
    }
    attributes.push_back(0);
    return attributes;
}

class ReverbSlot {
public:
    [[nodiscard]] ALuint id() const { return slot_.id(); }

    void set(const Reverb& reverb) {
        if (std::exchange(last_, reverb) == reverb) {
            return;
        }
        alEffecti(effect_.id(), AL_EFFECT_TYPE, AL_EFFECT_REVERB);
        alEffectf(effect_.id(), AL_REVERB_DECAY_TIME, reverb.seconds);
        alEffectf(effect_.id(), AL_REVERB_DECAY_HFRATIO, 1 - (0.9F * reverb.damping));
        alAuxiliaryEffectSloti(id(), AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_.id()));
        alAuxiliaryEffectSlotf(id(), AL_EFFECTSLOT_GAIN, reverb.volume);
    }

private:
    AlObject<alGenEffects, alDeleteEffects> effect_;
    AlObject<alGenAuxiliaryEffectSlots, alDeleteAuxiliaryEffectSlots> slot_;
    Reverb last_;
};

class OpenAlMixer final : public Mixer {
public:
    OpenAlMixer(MixerKind kind, bool hrtf, AlDevice device)
        : kind_{kind},
          hrtf_{hrtf},
          name_{kind == MixerKind::device ? default_device_name() : ""},
          device_{std::move(device)},
          context_{alcCreateContext(device_.get(), attributes_for(kind, hrtf).data()),
                   alcDestroyContext} {
        if (!context_) {
            throw Error{"the sound device cannot be started"};
        }
        const CurrentContext current{context_.get()};
        alDistanceModel(AL_NONE);
    }

    ~OpenAlMixer() override {
        const CurrentContext current{context_.get()};
        playing_.clear();
        fading_.clear();
        reverb_.reset();
    }

    void apply(const Mix& mix) override {
        if (std::exchange(hrtf_, mix.hrtf) != mix.hrtf) {
            alcResetDeviceSOFT(device_.get(), attributes_for(kind_, hrtf_).data());
        }
        const CurrentContext current{context_.get()};
        // A device's thread must not see a voice with half of its changes.
        alDeferUpdatesSOFT();
        if (!reverb_ && mix.reverb.volume > 0) {
            reverb_.emplace();
        }
        if (reverb_) {
            reverb_->set(mix.reverb);
        }
        Channels before = std::exchange(playing_, {});
        for (const Voice& voice : mix.voices) {
            if (const auto known = before.find(voice.id);
                known != before.end() && known->second->fits(voice)) {
                playing_.insert(before.extract(known));
            } else {
                const bool is_fresh = kind_ == MixerKind::device && voice.time < freshness_seconds;
                playing_[voice.id] = std::make_unique<Channel>(voice, is_fresh ? 0 : voice.time);
            }
            playing_[voice.id]->follow(voice, reverb_ ? reverb_->id() : 0);
        }
        for (auto& [id, channel] : before) {
            let_go(id, std::move(channel));
        }
        alProcessUpdatesSOFT();
    }

    void pump(double seconds) override {
        const CurrentContext current{context_.get()};
        fading_.remove_if([seconds](auto& entry) { return (entry.second -= seconds) < 0; });
        for (auto& [id, channel] : playing_) {
            const bool had_failed = channel->reader().has_failed();
            channel->refill();
            if (channel->reader().has_failed() && !had_failed &&
                !channel->voice().clip->is_replaced()) {
                failed_files_.push_back(channel->voice().clip->path);
            }
        }
    }

    [[nodiscard]] bool is_silent() const override { return playing_.empty() && fading_.empty(); }

    std::vector<std::string> take_failed_files() override {
        return std::exchange(failed_files_, {});
    }

    void render(std::span<glm::vec2> frames) override {
        alcRenderSamplesSOFT(device_.get(), frames.data(), static_cast<ALCsizei>(frames.size()));
    }

    [[nodiscard]] bool is_current() const override {
        ALCint connected = 0;
        alcGetIntegerv(device_.get(), ALC_CONNECTED, 1, &connected);
        return connected != 0 && default_device_name() == name_;
    }

private:
    using Channels = std::map<VoiceId, std::unique_ptr<Channel>>;

    void let_go(const VoiceId& id, std::unique_ptr<Channel> channel) {
        if (channel->has_drained()) {
            return;
        }
        if (channel->voice().ended && !playing_.contains(id)) {
            playing_[id] = std::move(channel);
        } else {
            channel->silence();
            fading_.emplace_back(std::move(channel), release_seconds);
        }
    }

    MixerKind kind_;
    bool hrtf_;
    std::string name_;
    AlDevice device_;
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_;
    std::optional<ReverbSlot> reverb_;
    Channels playing_;
    /// Each with the seconds that it has left.
    std::list<std::pair<std::unique_ptr<Channel>, double>> fading_;
    std::vector<std::string> failed_files_;
};

}  // namespace

void silence_alsa() {
#ifdef TROUPE_HAS_ALSA
    snd_lib_error_set_local([](const char*, int, const char*, int, const char*, va_list) {});
#endif
}

std::unique_ptr<Mixer> open_mixer(MixerKind kind, bool hrtf) {
    if (kind == MixerKind::device) {
        silence_alsa();
    }
    AlDevice device{
        kind == MixerKind::device ? alcOpenDevice(nullptr) : alcLoopbackOpenDeviceSOFT(nullptr),
        alcCloseDevice};
    if (!device) {
        throw Error{"there is no sound device"};
    }
    return std::make_unique<OpenAlMixer>(kind, hrtf, std::move(device));
}

}  // namespace troupe::audio
