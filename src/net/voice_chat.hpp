#pragma once

#include "session.hpp"
#include "voice.hpp"

namespace troupe::net {

/// Sends this peer's voice, and plays the other peers'. It changes nothing in the world.
class VoiceChat {
public:
    explicit VoiceChat(Session& session) : session_{session} {}

    void step();

private:
    void talk();
    void hear();
    /// Null, after one warning, if the world has no sound.
    [[nodiscard]] ext::Speech* speech();

    Session& session_;
    /// It is kept between connections, so that its frames' numbers never go back.
    std::optional<VoiceEncoder> encoder_;
    bool is_talking_ = false;
    std::map<std::uint32_t, VoiceDecoder> decoders_;
};

}  // namespace troupe::net
