#include <troupe/behaviours/sound.hpp>

#include "clip.hpp"
#include "limits.hpp"

#include <troupe/audio/audio.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>

#include <algorithm>

namespace troupe::audio {

void PlaySound::describe(MessageType<PlaySound>& type) {
    type.name("PlaySound")
        .doc(
            "Starts a Sound from its beginning; each field that is given replaces that property. "
            "At `@audio`, it plays a file once, whatever becomes of the sender.")
        .field("file", &PlaySound::file, {.doc = "The sound file"})
        .field("position", &PlaySound::position,
               {.doc = "Where in the world `@audio` plays it; with none, it is not spatial"})
        .field("volume", &PlaySound::volume, {.min = 0, .max = most_volume})
        .field("pitch", &PlaySound::pitch, {.min = least_pitch, .max = most_pitch})
        .field("radius", &PlaySound::radius, {.min = 0.01})
        .field("range", &PlaySound::range, {.min = 0})
        .field("bus", &PlaySound::bus);
}

void StopSound::describe(MessageType<StopSound>& type) {
    type.name("StopSound").doc("Stops a Sound, or every sound that `PlaySound` began at `@audio`.");
}

void SoundFinished::describe(MessageType<SoundFinished>& type) {
    type.name("SoundFinished").doc("The actor's Sound has played to its end.");
}

void SoundSettings::take(const PlaySound& message) {
    volume = message.volume.value_or(volume);
    pitch = message.pitch.value_or(pitch);
    radius = message.radius.value_or(radius);
    range = message.range.value_or(range);
    bus = message.bus.value_or(bus);
}

void Sound::Cue::describe(StructType<Cue>& type) {
    type.name("SoundCue")
        .field("plays", &Cue::plays)
        .field("time", &Cue::time, {.min = 0})
        .field("playing", &Cue::playing)
        .field("stopped", &Cue::stopped);
    ext::mark_drifting(type, {"time"});
}

void Sound::describe(BehaviourType<Sound>& type) {
    type.name("Sound")
        .doc("Plays a sound file from its actor.")
        .needs<Audio>()
        .property("file", &Sound::file, &Sound::set_file,
                  {.doc = "A WAV, FLAC, Ogg Vorbis, Opus or MP3 file"})
        .property("volume", &Sound::volume,
                  {.doc = "Multiplies the level", .min = 0, .max = most_volume})
        .property("pitch", &Sound::pitch,
                  {.doc = "Multiplies the speed; 2 is an octave higher",
                   .min = least_pitch,
                   .max = most_pitch})
        .property("loop", &Sound::loop, {.doc = "Whether it plays over and over"})
        .property("autoplay", &Sound::autoplay, {.doc = "Whether it plays when the actor starts"})
        .property("spatial", &Sound::spatial,
                  {.doc = "If false, it goes to the ears as it is, as music does"})
        .property("radius", &Sound::radius,
                  {.doc = "The distance within which the volume is full, in metres", .min = 0.01})
        .property("range", &Sound::range,
                  {.doc = "The distance at which it has faded to nothing, in metres", .min = 0})
        .property("cone_degrees", &Sound::cone_degrees,
                  {.doc = "The full angle about -Z within which the volume is full",
                   .min = 0,
                   .max = 360})
        .property("behind", &Sound::behind,
                  {.doc = "Multiplies the volume straight behind a cone", .min = 0, .max = 1})
        .property("bus", &Sound::bus, {.doc = "One of `audio.buses`, or empty for none"})
        .property("in_pause", &Sound::in_pause,
                  {.doc = "Whether it goes on while the world is paused"})
        .state("playing", &Sound::playing_, {.doc = "Whether it is playing"})
        .state("time", &Sound::time_, {.doc = "The place in the clip, in seconds"})
        .state("begun_in_pause", &Sound::begun_in_pause_)
        .state("cue", &Sound::cue, &Sound::set_cue, {.replicated = true})
        .handles<&Sound::play>()
        .handles<&Sound::halt>()
        .sends<SoundFinished>()
        .checks<&Sound::check>();
    ext::set_authority(type, meta::Authority::everywhere);
    ext::expose<&Sound::length>(type, "length()", "The clip's length in seconds");
    type.gizmo({.shape = Gizmo::Shape::sphere, .radius = "radius", .when = "spatial=true"})
        .gizmo({.shape = Gizmo::Shape::sphere, .radius = "range", .when = "spatial=true"})
        .gizmo({.shape = Gizmo::Shape::cone, .angle = "cone_degrees", .when = "spatial=true"});
}

void Sound::check(Findings& findings) const {
    if (autoplay && !clip_) {
        findings.warn(R"(a Sound with "autoplay" has no "file" to play)", "autoplay");
    }
    if (const std::string objection = world().subsystem<Audio>().objection_to(bus);
        findings.placed() && !objection.empty()) {
        findings.warn(objection, "bus");
    }
}

void Sound::set_file(const AssetPath& file) {
    clip_ = file.path.empty() ? nullptr : world().subsystem<Clips>().get(file);
    file_ = file;
    if (clip_ && std::exchange(last_file_, file) != file) {
        time_ = 0;
    }
}

double Sound::length() const {
    return clip_ ? clip_->seconds() : 0;
}

void Sound::start() {
    if (restored() && playing_) {
        enrol();
    } else if (autoplay && clip_ && !restored() && !cued_) {
        plays_.add(world(), 1);
        play_from(0);
        // It belongs to the world, even if the world begins paused.
        begun_in_pause_ = false;
    }
}

/// Throwing would disable the sound for the sender's mistake.
void Sound::play(const PlaySound& message) {
    try {
        if (message.position) {
            throw Error{R"(only @audio takes a "position"; a Sound plays from its actor)"};
        }
        if (!message.file.path.empty()) {
            set_file(message.file);
        }
    } catch (const Error& error) {
        world().log(Severity::error, actor().path() + ": PlaySound is ignored: " + error.what());
        return;
    }
    if (!clip_) {
        world().log(Severity::warning, actor().path() + R"(: the Sound has no "file" to play)");
        return;
    }
    take(message);
    plays_.add(world(), 1);
    play_from(0);
}

void Sound::halt(const StopSound& /*message*/) {
    playing_ = false;
    stopped_ = true;
    time_ = 0;
}

void Sound::play_from(double time) {
    playing_ = true;
    stopped_ = false;
    begun_in_pause_ = world().paused();
    time_ = time;
    enrol();
}

void Sound::enrol() {
    take_ = std::max(take_ + 1, world().steps());
    world().subsystem<Audio>().enrol_sound(actor());
}

Sound::Cue Sound::cue() const {
    return {plays_.total(), time_, playing_, stopped_};
}

/// A client keeps its own place in the clip, and follows only the host's starts and stops.
void Sound::set_cue(const Cue& cue) {
    const ext::Arrival arrival = ext::arrival(world());
    const bool has_started = plays_.take(world(), cue.plays) > 0;
    cued_ = cued_ || arrival != ext::Arrival::local;
    if (arrival == ext::Arrival::local) {
        stopped_ = cue.stopped;
        return;
    }
    if (cue.stopped || (arrival == ext::Arrival::catching_up && !cue.playing)) {
        halt({});
    } else if (has_started || arrival == ext::Arrival::catching_up) {
        play_from(has_started ? 0 : cue.time);
    }
}

}  // namespace troupe::audio
