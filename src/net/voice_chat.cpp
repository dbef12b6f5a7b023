#include "voice_chat.hpp"

#include <troupe/ext/interfaces.hpp>

namespace troupe::net {

// A scene or a save sets `talking` like any other property, which must not open a microphone.
VoiceChat::VoiceChat(Session& session)
    : session_{session},
      hooks_{ext::on_step(session.world, ext::StepStage::end,
                          [this] { was_unmuted_ = session_.net.talking; }),
             ext::after_load(session.world, [this] { session_.net.talking &= was_unmuted_; })} {}

void VoiceChat::step() {
    talk();
    hear();
}

ext::Speech* VoiceChat::speech() {
    auto* found = ext::find<ext::Speech>(session_.world);
    if (found == nullptr) {
        session_.warn_once("there is no voice here, since the audio module is not loaded");
    }
    return found;
}

void VoiceChat::talk() {
    const bool has_listeners =
        session_.transport && session_.players.all.size() > 1 &&
        (session_.role != NetRole::client || session_.side()->follows_host());
    const bool talks =
        has_listeners && session_.gateway.permissions.microphone && session_.net.talking;
    ext::Speech* device = std::exchange(is_talking_, talks) || talks ? speech() : nullptr;
    if (device == nullptr) {
        return;
    }
    VoiceEncoder& encoder = encoder_ ? *encoder_ : encoder_.emplace();
    if (!talks) {
        device->close_microphone();
        encoder.pause();
        return;
    }
    for (VoiceFrame& frame : encoder.encode(device->listen())) {
        session_.transport->speak(std::move(frame));
    }
}

void VoiceChat::hear() {
    if (session_.transport) {
        for (VoiceFrame& frame : session_.transport->take_voice()) {
            if (session_.players.all.contains(frame.speaker)) {
                decoders_[frame.speaker].add(std::move(frame));
            }
        }
    }
    std::erase_if(decoders_,
                  [this](const auto& each) { return !session_.players.all.contains(each.first); });
    for (auto& [speaker, decoder] : decoders_) {
        const std::vector<float> samples = decoder.decode(1 / session_.world.steps_per_second());
        const Actor player = session_.players.all.at(speaker);
        // This client does not know where a player beyond `Net::radius` is.
        const Entry* entry = session_.replicas.find(player);
        ext::Speech* device =
            samples.empty() || (entry != nullptr && entry->is_asleep) ? nullptr : speech();
        if (device != nullptr) {
            const Actor head = head_of(player);
            device->say(speaker, head ? head : player, samples);
        }
    }
}

}  // namespace troupe::net
