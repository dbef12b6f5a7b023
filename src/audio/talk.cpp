#include "talk.hpp"

namespace troupe::audio {
namespace {

constexpr std::string_view voice_bus = "voice";
/// A voice has its full volume across a table or a small room.
constexpr float voice_radius = 3;
/// A speaker keeps a channel through a pause of this many seconds.
constexpr double longest_pause = 1;

}  // namespace

std::vector<float> Talk::listen() {
    try {
        if (!microphone_ && !has_no_microphone_) {
            microphone_ = open_microphone();
        }
    } catch (const Error& error) {
        has_no_microphone_ = true;
        world_.log(Severity::warning, std::string{"no one can hear you, since "} + error.what());
    }
    return microphone_ ? microphone_->read() : std::vector<float>{};
}

void Talk::close_microphone() {
    microphone_.reset();
}

void Talk::say(std::uint32_t speaker, Actor head, std::span<const float> samples) {
    Talker& talker = talkers_[speaker];
    if (!talker.clip) {
        talker.clip = std::make_shared<Clip>(Clip{
            .rate = SpeechBuffer::rate, .frames = 1, .speech = std::make_shared<SpeechBuffer>()});
    }
    talker.head = head;
    talker.last_step = world_.steps();
    talker.clip->speech->add(samples);
}

void Talk::add_sources(std::vector<Source>& sources) {
    std::erase_if(talkers_, [this](const auto& each) {
        return static_cast<double>(world_.steps() - each.second.last_step) >
               longest_pause * world_.steps_per_second();
    });
    for (const auto& [speaker, talker] : talkers_) {
        Source& source = sources.emplace_back(
            Source{.id = {.speaker = speaker}, .clip = talker.clip, .actor = talker.head});
        source.settings.spatial = talker.head.alive();
        source.settings.radius = voice_radius;
        source.settings.bus = voice_bus;
    }
}

}  // namespace troupe::audio
