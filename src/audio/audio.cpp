#include <troupe/audio/audio.hpp>

#include "capture.hpp"
#include "hearing.hpp"
#include "limits.hpp"
#include "speaker.hpp"
#include "talk.hpp"

#include <troupe/behaviours/reverb_zone.hpp>
#include <troupe/core/ignore_pause.hpp>
#include <troupe/ext/environment.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/ext/scenes.hpp>
#include <troupe/ext/text.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace troupe {

void add_audio(Registry& registry) {
    // Troupe says for itself, and once, that there is no device.
    ext::default_environment_variable("ALSOFT_LOGLEVEL", "0");
    registry.add<audio::Sound, audio::ReverbZone>();
}

}  // namespace troupe

namespace troupe::audio {
namespace {

/// Beyond this number the oldest ends, so that a flood of messages cannot fill the memory.
constexpr std::size_t most_one_shots = 1024;
/// A sound that has ended is offered to the mixers for as long as the slowest frame takes.
constexpr double ended_seconds = 0.25;

/// C++ may put anything in a field.
float pitch_of(const SoundSettings& settings) {
    return static_cast<float>(std::fmin(std::fmax(settings.pitch, least_pitch), most_pitch));
}

}  // namespace

void FadeBus::describe(MessageType<FadeBus>& type) {
    type.name("FadeBus")
        .doc("Fades a bus over a time, also during a pause. Loading a scene undoes it.")
        .field("bus", &FadeBus::bus, {.doc = "If empty, everything is faded"})
        .field("volume", &FadeBus::volume,
               {.doc = "Multiplies the bus's own volume", .min = 0, .max = most_volume})
        .field("seconds", &FadeBus::seconds, {.min = 0})
        .field("from", &FadeBus::from,
               {.doc = "Where the fade begins; if absent, where the last one is",
                .min = 0,
                .max = most_volume});
}

void Audio::OneShot::describe(StructType<OneShot>& type) {
    type.name("OneShotSound")
        .field("file", &OneShot::file)
        .field("position", &OneShot::position)
        .field("time", &OneShot::time)
        .field("volume", &OneShot::volume)
        .field("pitch", &OneShot::pitch)
        .field("spatial", &OneShot::spatial)
        .field("radius", &OneShot::radius)
        .field("range", &OneShot::range)
        .field("bus", &OneShot::bus)
        .field("in_pause", &OneShot::in_pause);
}

Audio::Audio() = default;
Audio::~Audio() = default;

void Audio::describe(SubsystemType<Audio>& type) {
    type.name("audio")
        .doc("Mixes the world's sounds, as the camera or the XR head hears them.")
        .needs<Clips>()
        .needs<Visuals>()
        .attaches<&Audio::attach>()
        .property("volume", &Audio::volume,
                  {.doc = "Multiplies the level of every sound", .min = 0, .max = most_volume})
        .property("buses", &Audio::buses,
                  {.doc = "The volume of each bus, by name", .min = 0, .max = most_volume})
        .property("headphones", &Audio::headphones,
                  {.doc = "Shapes sounds as a head does (HRTF), which a headset always has"})
        .property("voices", &Audio::voices,
                  {.doc = "The most sounds that are mixed at once", .min = 1, .max = 256})
        .property("doppler", &Audio::doppler,
                  {.doc = "Multiplies the Doppler effect", .min = 0, .max = 10})
        .state("one_shots", &Audio::one_shots, &Audio::set_one_shots)
        .state("fades", &Audio::fades, &Audio::set_fades)
        .handles<&Audio::play>()
        .handles<&Audio::halt>()
        .handles<&Audio::fade>();
    ext::provides<ext::SoundOutput>(type);
    ext::provides<ext::Speech>(type);
    // On a client, the end of a replicated actor's sound then counts as the host's doing.
    ext::set_authority(type, meta::Authority::simulation);
}

// A step first mixes the time that is about to pass, and then moves each sound on by that time.
void Audio::attach() {
    talk_ = std::make_unique<Talk>(world());
    hooks_ = {ext::on_step(world(), ext::StepStage::before_inputs, [this] { capture_step(); }),
              ext::on_step(*this, ext::StepStage::before_inputs, [this] { advance(); })};
    drawable_.show(*this, [this](const glm::mat4& /*pose*/, DrawList& list) { hear(list); });
}

void Audio::enrol_sound(Actor actor) {
    write([this, actor] { sounding_.insert(actor); });
}

void Audio::enrol_zone(Actor actor) {
    write([this, actor] { zones_.insert(actor); });
}

/// Throwing would disable all sound for the sender's mistake.
void Audio::play(const PlaySound& message) {
    OneShot shot;
    try {
        if (message.file.path.empty()) {
            throw Error{R"(it needs a "file")"};
        }
        shot.clip = world().subsystem<Clips>().get(message.file);
    } catch (const Error& error) {
        world().log(Severity::error, std::string{"@audio: PlaySound is ignored: "} + error.what());
        return;
    }
    shot.take(message);
    warn_of_unknown(shot.bus);
    shot.file = message.file;
    shot.spatial = message.position.has_value();
    shot.position = message.position.value_or(glm::vec3{0});
    shot.in_pause = world().paused();
    shot.serial = ++takes_;
    if (one_shots_.size() >= most_one_shots) {
        one_shots_.erase(one_shots_.begin());
    }
    one_shots_.push_back(std::move(shot));
}

void Audio::halt(const StopSound& /*message*/) {
    one_shots_.clear();
}

void Audio::fade(const FadeBus& message) {
    warn_of_unknown(message.bus);
    set_fades(fades());  // Drops those of an earlier scene.
    auto last = std::ranges::find(fades_, message.bus, &FadeBus::bus);
    last = last == fades_.end() ? fades_.insert(last, FadeBus{}) : last;
    const float from = message.from.value_or(last->from.value_or(1));
    *last = message;
    last->from = message.seconds > 0 ? from : message.volume;
}

std::vector<FadeBus> Audio::fades() const {
    return fades_load_ == ext::load_count(world()) ? fades_ : std::vector<FadeBus>{};
}

void Audio::set_fades(const std::vector<FadeBus>& fades) {
    fades_ = fades;
    fades_load_ = ext::load_count(world());
}

float Audio::level_of(const std::string& bus) const {
    const auto listed = buses.find(bus);
    const auto fade = std::ranges::find(fades_, bus, &FadeBus::bus);
    const bool is_faded = fade != fades_.end() && fades_load_ == ext::load_count(world());
    const float own = listed == buses.end() ? 1 : listed->second;
    return (bus.empty() ? volume : own) * (is_faded ? fade->from.value_or(1) : 1);
}

std::string Audio::objection_to(const std::string& bus) const {
    if (bus.empty() || buses.empty() || buses.contains(bus)) {
        return {};
    }
    const auto keys = std::views::keys(buses);
    const std::vector<std::string_view> names{keys.begin(), keys.end()};
    return "audio.buses has no bus \"" + bus + '"' + ext::suggestion(bus, names);
}

void Audio::warn_of_unknown(const std::string& bus) const {
    if (const std::string objection = objection_to(bus); !objection.empty()) {
        world().log(Severity::warning, objection);
    }
}

void Audio::set_one_shots(const std::vector<OneShot>& one_shots) {
    std::vector<OneShot> loaded = one_shots;
    for (OneShot& shot : loaded) {
        shot.clip = world().subsystem<Clips>().get(shot.file);
        shot.serial = ++takes_;
    }
    one_shots_ = std::move(loaded);
}

void Audio::advance() {
    const double rate = world().steps_per_second();
    std::erase_if(ended_, [&](const auto& entry) {
        return static_cast<double>(world().steps() - entry.second) > ended_seconds * rate;
    });
    std::erase_if(zones_, [](Actor actor) { return !actor.has<ReverbZone>(); });
    std::erase_if(sounding_, [this](Actor actor) {
        auto* sound = actor.get<Sound>();
        if (sound == nullptr) {
            return true;
        }
        sound->begun_in_pause_ = sound->begun_in_pause_ && world().paused();
        if (sound->playing_ && !is_held(*sound) &&
            (!sound->clip_ || advance(source_of(*sound), sound->time_))) {
            sound->playing_ = false;
            actor.send(SoundFinished{});
        }
        return !sound->playing_;
    });
    std::erase_if(one_shots_, [this](OneShot& shot) {
        shot.in_pause = shot.in_pause && world().paused();
        return (shot.in_pause || !world().paused()) && advance(source_of(shot), shot.time);
    });
    advance_fades(static_cast<float>(1 / rate));
}

bool Audio::advance(Source source, double& time) {
    // Without it, the rounding of many steps could add one more.
    constexpr double tolerance = 1e-7;
    const double length = source.clip->seconds();
    time += source.settings.pitch / world().steps_per_second();
    if (source.settings.loop) {
        time = std::fmod(time, length);
        return false;
    }
    if (time < length - tolerance) {
        return false;
    }
    time = length;
    if (speaker_ || capture_) {
        source.time = length;
        source.ended = true;
        source.position = source.actor ? world().subsystem<Spatial>().world_matrix(source.actor)[3]
                                       : source.position;
        ended_.emplace_back(std::move(source), world().steps());
    }
    return true;
}

void Audio::advance_fades(float dt) {
    for (FadeBus& fade : fades_) {
        const bool ends = !(fade.seconds > dt * 1.01F);
        fade.from =
            ends ? fade.volume : std::lerp(fade.from.value_or(1), fade.volume, dt / fade.seconds);
        fade.seconds = ends ? 0 : fade.seconds - dt;
    }
}

bool Audio::is_held(const Sound& sound) const {
    return !sound.enabled || sound.dormant() ||
           (world().paused() && !sound.in_pause && !sound.begun_in_pause_ &&
            !IgnorePause::covers(sound.actor()));
}

Source Audio::source_of(const Sound& sound) const {
    Source source{.id = {ext::load_count(world()), sound.actor().id(), sound.take_},
                  .clip = sound.clip_,
                  .settings = static_cast<const SoundSettings&>(sound),
                  .time = sound.time_,
                  .actor = sound.actor()};
    source.settings.pitch = pitch_of(sound);
    return source;
}

Source Audio::source_of(const OneShot& shot) const {
    Source source{.id = {.take = shot.serial},
                  .clip = shot.clip,
                  .settings = static_cast<const SoundSettings&>(shot),
                  .time = shot.time,
                  .position = shot.position};
    source.settings.pitch = pitch_of(shot);
    return source;
}

std::vector<Source> Audio::sources() const {
    std::vector<Source> all;
    if (!enabled) {
        return all;
    }
    for (const Actor actor : sounding_) {
        if (const auto* sound = actor.get<Sound>();
            sound != nullptr && sound->playing_ && sound->clip_ && !is_held(*sound)) {
            all.push_back(source_of(*sound));
        }
    }
    for (const OneShot& shot : one_shots_) {
        if (shot.in_pause || !world().paused()) {
            all.push_back(source_of(shot));
        }
    }
    for (const auto& entry : ended_) {
        all.push_back(entry.first);
    }
    return all;
}

void Audio::capture(Listener listener) {
    capture_ = listener ? std::make_unique<Capture>(world(), std::move(listener)) : nullptr;
    captures_hearing_ = std::make_unique<Hearing>();
}

void Audio::capture_step() {
    if (capture_) {
        capture_is_due_ = true;
        static_cast<void>(world().subsystem<Visuals>().draw_list());
    }
}

std::vector<float> Audio::listen() {
    return talk_->listen();
}

void Audio::close_microphone() {
    talk_->close_microphone();
}

void Audio::say(std::uint32_t speaker, Actor head, std::span<const float> samples) {
    talk_->say(speaker, head, samples);
}

void Audio::frame(const Frame& frame) {
    const Canvas* canvas = frame.canvas;
    in_headset_ = canvas != nullptr && canvas->stereo;
    // A hidden canvas is for a screenshot.
    frame_is_due_ = canvas == nullptr || canvas->in_window || in_headset_;
    if (frame_is_due_ && !speaker_) {
        speaker_ = std::make_unique<Speaker>();
        speakers_hearing_ = std::make_unique<Hearing>();
    }
}

void Audio::hear(const DrawList& list) {
    if (std::exchange(capture_is_due_, false)) {
        capture_->play(captures_hearing_->mix(*this, list));
    } else if (std::exchange(frame_is_due_, false)) {
        speaker_->play(speakers_hearing_->mix(*this, list, talk_.get()), world());
    }
}

}  // namespace troupe::audio
