#pragma once

#include <troupe/core/describe.hpp>
#include <troupe/ext/sharing.hpp>

#include <memory>
#include <optional>
#include <string>

namespace troupe::audio {

class Audio;
struct Clip;

/// At a `Sound`, it starts the clip from its beginning, and each field that is given replaces the
/// property of that name. At `@audio`, it plays a file once, whatever becomes of the sender.
struct TROUPE_API PlaySound {
    AssetPath file{};
    /// In the world's space, and only for `@audio`. With none, the sound is not spatial.
    std::optional<glm::vec3> position{};
    std::optional<float> volume{};
    std::optional<float> pitch{};
    std::optional<float> radius{};
    std::optional<float> range{};
    std::optional<std::string> bus{};

    static void describe(MessageType<PlaySound>& type);
};

/// Stops a `Sound`, with no `SoundFinished`. At `@audio`, it stops all that `PlaySound` began
/// there.
struct TROUPE_API StopSound {
    static void describe(MessageType<StopSound>& type);
};

/// A clip that does not loop has played to its end. The step depends on the clip's length alone.
struct TROUPE_API SoundFinished {
    static void describe(MessageType<SoundFinished>& type);
};

/// How a clip is heard. A change takes effect at once, also while the clip plays.
struct TROUPE_API SoundSettings {
    float volume = 1;
    /// Multiplies the speed, so 2 is an octave higher and half as long.
    float pitch = 1;
    bool loop = false;
    /// If false, the clip goes to the ears as it is, wherever the listener may be.
    bool spatial = true;
    /// The volume is full within `radius`, halves each time that the distance doubles, and has
    /// faded to nothing at `range`. Both are in metres.
    float radius = 1;
    float range = 50;
    /// The full angle, about -Z, within which the volume is full. Beyond it the volume falls evenly
    /// to `behind` times as much, straight behind.
    float cone_degrees = 360;
    float behind = 0.1F;
    /// A key of `Audio::buses`, or empty for none.
    std::string bus{};
    /// Goes on while the world is paused, as a sound that is started during a pause always does.
    bool in_pause = false;

    /// Takes the fields that the message gives, apart from the file and the position.
    void take(const PlaySound& message);
};

/// Plays a clip from its actor. The clip holds its place while the behaviour is disabled or
/// dormant, and stops when the actor is destroyed.
class TROUPE_API Sound : public Behaviour, public SoundSettings {
public:
    bool autoplay = false;

    static void describe(BehaviourType<Sound>& type);

    [[nodiscard]] const AssetPath& file() const { return file_; }
    /// Throws `Error`, and changes nothing, for a file that is missing or damaged.
    void set_file(const AssetPath& file);

    [[nodiscard]] bool playing() const { return playing_; }
    /// The place in the clip, and the clip's length, in seconds at a pitch of 1.
    [[nodiscard]] double time() const { return time_; }
    [[nodiscard]] double length() const;

    void start() override;

    /// What a host tells its clients.
    struct Cue {
        std::uint64_t plays = 0;
        double time = 0;
        bool playing = false;
        /// It was stopped before its end.
        bool stopped = false;

        static void describe(StructType<Cue>& type);
    };

private:
    friend Audio;

    void check(Findings& findings) const;
    void play(const PlaySound& message);
    void halt(const StopSound& message);
    [[nodiscard]] Cue cue() const;
    void set_cue(const Cue& cue);
    void play_from(double time);
    void enrol();

    AssetPath file_;
    std::shared_ptr<const Clip> clip_;
    /// The last file that was not empty, since live reload clears the file and sets it again.
    AssetPath last_file_;
    bool playing_ = false;
    bool stopped_ = false;
    bool begun_in_pause_ = false;
    double time_ = 0;
    ext::EffectCount plays_;
    /// The host has said what to play, which overrides `autoplay`.
    bool cued_ = false;
    /// Differs for each start, so that the mixer can tell them apart.
    std::uint64_t take_ = 0;
};

}  // namespace troupe::audio
