#pragma once

#include <troupe/core/describe.hpp>

#include <string>

namespace troupe::net {

/// Every effect of the network on a world is posted to `@net` as an `Event`, so recordings capture
/// it. The names here, and the packets' bytes, are part of the recording format.
struct Event {
    enum class What : std::uint8_t {
        /// `peer` is the port. In these three, `text` is the protocol's version, or empty for 1.
        hosting,
        joining,
        spectating,
        /// On the host, `peer` has passed the handshake. On a client, `peer` is its own number.
        joined,
        /// As `joined` on the host, for a spectator.
        watching,
        /// `text` is a packet, in base64.
        packet,
        /// `text` says why.
        left,
        /// As `left`, but the connection may come back.
        lost,
        /// On the host, `peer` is back, or has loaded the host's new scene. It needs a snapshot.
        ready,
        /// On a client, the host runs the scene that `text` names, and this client must load it.
        scene,
        /// The host rejected a connection before it became a peer. `text` is the host's reason.
        turned_away,
        /// The scene's `Host`, or its `Join`, has opened no socket. `text` says why.
        cannot_host,
        cannot_join,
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
