#pragma once

#include <troupe/core/describe.hpp>

#include <string>

namespace troupe::net {

/// Every effect of the network on a world is posted to `@net` as an `Event`, so recordings capture
/// it. The names here, and the packets' bytes, are part of the recording format.
struct Event {
    enum class What : std::uint8_t {
        hosting,
        joining,
        /// On the host, `peer` has passed the handshake. On a client, `peer` is its own number.
        joined,
        /// `text` is a packet, in base64.
        packet,
        /// `text` says why.
        left,
        /// The host rejected a connection before it became a peer. `text` is the host's reason.
        turned_away,
        /// This side has left.
        closed,
    };

    What what = What::packet;
    std::uint32_t peer = 0;
    std::string text{};

    static void describe(MessageType<Event>& type) {
        type.name("NetEvent")
            .doc("An event from the network. Recordings store network input as these messages.")
            .field("what", &Event::what)
            .field("peer", &Event::peer)
            .field("text", &Event::text);
    }
};

}  // namespace troupe::net
