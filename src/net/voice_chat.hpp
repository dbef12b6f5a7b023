#pragma once

#include "session.hpp"
#include "voice.hpp"

namespace troupe::net {

/// Sends this peer's voice, and plays the other peers'. It changes nothing in the world, except
/// that it keeps a muted peer muted through a load.
class VoiceChat {
public:
    explicit VoiceChat(Session& session);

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
    /// `Net::talking` as the last step ended, before any load.
    bool was_unmuted_ = true;
    std::array<ext::Connection, 2> hooks_;
    std::map<std::uint32_t, VoiceDecoder> decoders_;
};

}  // namespace troupe::net
