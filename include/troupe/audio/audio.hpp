#pragma once

// Sound. It comes with the module "audio"; a program that loads no modules links troupe-audio and
// calls:
//
//     troupe::add_audio(registry);
//
// A world is heard while it is drawn. In a loop of your own, call `World::frame` before each
// `Visuals::draw_list`.

#include <troupe/behaviours/sound.hpp>
#include <troupe/core/registry.hpp>
#include <troupe/ext/drawable.hpp>
#include <troupe/ext/hooks.hpp>
#include <troupe/ext/sound_output.hpp>
#include <troupe/ext/speech.hpp>

#include <map>
#include <set>

namespace troupe {

/// Adds the subsystem and its behaviours.
TROUPE_API void add_audio(Registry& registry);

}  // namespace troupe

namespace troupe::audio {

class Capture;
class Hearing;
class ReverbZone;
class Speaker;
class Talk;
struct Source;

/// Fades a bus evenly over a time, which also passes during a pause. A fade multiplies the bus's
/// own volume, which it leaves as the scene or the player set it, and lasts until a scene is
/// loaded.
struct TROUPE_API FadeBus {
    /// If empty, everything is faded.
    std::string bus{};
    float volume = 0;
    float seconds = 1;
    /// With none, the fade goes on from where the last one is.
    std::optional<float> from{};

    static void describe(MessageType<FadeBus>& type);
};

/// The subsystem `@audio`. What it saves and sends depends on the clips' lengths, and never on a
/// device or the listener.
class TROUPE_API Audio final : public Subsystem, public ext::SoundOutput, public ext::Speech {
public:
    float volume = 1;
    /// The volume of each bus. A bus that is not listed has a volume of 1.
    std::map<std::string, float> buses;
    /// Shapes sounds as a head does (HRTF). That is always done in a headset.
    bool headphones = false;
    /// The most sounds that are mixed at once. The quietest give way.
    int voices = 64;
    /// Multiplies the Doppler effect.
    float doppler = 1;

    Audio();
    ~Audio() override;

    static void describe(SubsystemType<Audio>& type);

    void capture(Listener listener) override;
    [[nodiscard]] std::vector<float> listen() override;
    void close_microphone() override;
    void say(std::uint32_t speaker, Actor head, std::span<const float> samples) override;
    void frame(const Frame& frame) override;

    /// A sound that `PlaySound` began at `@audio`.
    struct OneShot : SoundSettings {
        AssetPath file{};
        glm::vec3 position{0};
        double time = 0;
        std::shared_ptr<const Clip> clip{};
        std::uint64_t serial = 0;

        static void describe(StructType<OneShot>& type);
    };

private:
    friend Hearing;
    friend ReverbZone;
    friend Sound;

    void attach();
    void enrol_sound(Actor actor);
    void enrol_zone(Actor actor);
    void play(const PlaySound& message);
    void halt(const StopSound& message);
    void fade(const FadeBus& message);
    [[nodiscard]] std::vector<OneShot> one_shots() const { return one_shots_; }
    void set_one_shots(const std::vector<OneShot>& one_shots);
    [[nodiscard]] std::vector<FadeBus> fades() const;
    void set_fades(const std::vector<FadeBus>& fades);
    /// The volume of a bus, or of everything for an empty name, with its fade.
    [[nodiscard]] float level_of(const std::string& bus) const;
    /// Empty unless there are buses, and this is not one of them.
    [[nodiscard]] std::string objection_to(const std::string& bus) const;
    void warn_of_unknown(const std::string& bus) const;

    void capture_step();
    void advance();
    void advance_fades(float dt);
    /// Returns whether the source has reached its end.
    bool advance(Source source, double& time);
    [[nodiscard]] bool is_held(const Sound& sound) const;
    [[nodiscard]] Source source_of(const Sound& sound) const;
    [[nodiscard]] Source source_of(const OneShot& shot) const;
    /// Everything that is to be heard now.
    [[nodiscard]] std::vector<Source> sources() const;
    void hear(const DrawList& list);

    std::vector<OneShot> one_shots_;
    /// Each with its present level in `from`, and the seconds that it has left. They hold only
    /// while the world's `load_count` is the number that follows.
    std::vector<FadeBus> fades_;
    std::uint64_t fades_load_ = 0;

    /// The actors whose sounds may be playing, and those that may have zones.
    std::set<Actor> sounding_;
    std::set<Actor> zones_;
    /// The sources that have just ended, which a mixer may still be playing, each with its step.
    std::vector<std::pair<Source, std::uint64_t>> ended_;
    std::uint64_t takes_ = 0;

    bool in_headset_ = false;
    /// Whether the next draw list is for the speaker, and whether it is for the capture.
    bool frame_is_due_ = false;
    bool capture_is_due_ = false;
    std::unique_ptr<Speaker> speaker_;
    std::unique_ptr<Hearing> speakers_hearing_;
    std::unique_ptr<Talk> talk_;
    std::unique_ptr<Capture> capture_;
    std::unique_ptr<Hearing> captures_hearing_;
    ext::Drawable drawable_;
    std::array<ext::Connection, 2> hooks_;
};

}  // namespace troupe::audio
