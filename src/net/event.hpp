#pragma once

#include <troupe/core/describe.hpp>

#include <string>

namespace troupe::net {

/// All that the network does to a world is posted to `@net` as one of these, so a recording holds
/// it. Its names, and the packets' bytes, are part of the recordings' format.
struct Event {
    enum class What : std::uint8_t {
        hosting,
        joining,
        /// On the host, that peer has passed the handshake. On a client, it is that peer.
        joined,
        /// `text` is a packet, in base64.
        packet,
        /// `text` says why.
        left,
        /// The host's own words on a connection that never became a peer.
        turned_away,
        /// This side has left.
        closed,
    };

    What what = What::packet;
    std::uint32_t peer = 0;
    std::string text{};

    static void describe(MessageType<Event>& type) {
        type.name("NetEvent")
            .doc("What arrived from the network. It is how recordings hold that.")
            .field("what", &Event::what)
            .field("peer", &Event::peer)
            .field("text", &Event::text);
    }
};

}  // namespace troupe::net
