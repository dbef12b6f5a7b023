#pragma once

// The messages that `@net` takes and sends.

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>

namespace troupe {

/// Broadcast on the host and on every client. Once a client has the host's world, it receives this
/// message for itself and for each peer that joined earlier. A new scene receives it for each peer.
struct TROUPE_API PeerJoined {
    /// The host is 0, and no number is used twice.
    std::uint32_t peer = 0;
    /// Null if the scene gives peers no actor.
    Actor player{};

    static void describe(MessageType<PeerJoined>& type);
};

/// Broadcast on the host and on the remaining clients.
struct TROUPE_API PeerLeft {
    std::uint32_t peer = 0;
    std::string reason{};

    static void describe(MessageType<PeerLeft>& type);
};

/// Broadcast on a client when it has the host's world: on joining, on coming back, and after each
/// scene or save that the host loads.
struct TROUPE_API Joined {
    std::uint32_t peer = 0;
    Actor player{};

    static void describe(MessageType<Joined>& type);
};

/// Broadcast on a client that could not join, or whose host has gone or has disconnected it.
/// Replicated actors keep their last known state.
struct TROUPE_API HostLost {
    std::string reason{};
    /// The client was cut off, and is trying to come back. `Joined` or another `HostLost` follows.
    bool retrying = false;

    static void describe(MessageType<HostLost>& type);
};

}  // namespace troupe

namespace troupe::net {

/// Asks `@net` to host, if `NetPermissions::sockets` allows that. `Hosting` or `HostFailed`
/// answers.
struct TROUPE_API Host {
    std::uint16_t port = 7777;
    std::string address = "0.0.0.0";

    static void describe(MessageType<Host>& type);
};

/// Asks `@net` to join, if `NetPermissions::sockets` allows that. `Joined` or `HostLost` answers.
struct TROUPE_API Join {
    /// A name or an IPv4 address, with ":" and a port unless that is `Host`'s default.
    std::string address{};
    std::string code{};
    bool spectator = false;

    static void describe(MessageType<Join>& type);
};

/// Does what `Net::leave` does.
struct TROUPE_API Leave {
    static void describe(MessageType<Leave>& type);
};

/// Broadcast on a world that has begun to host.
struct TROUPE_API Hosting {
    std::uint16_t port = 0;

    static void describe(MessageType<Hosting>& type);
};

struct TROUPE_API HostFailed {
    std::string reason{};

    static void describe(MessageType<HostFailed>& type);
};

/// These two are broadcast for a spectator, in place of `PeerJoined` and `PeerLeft`.
struct TROUPE_API SpectatorJoined {
    std::uint32_t peer = 0;

    static void describe(MessageType<SpectatorJoined>& type);
};

struct TROUPE_API SpectatorLeft {
    std::uint32_t peer = 0;

    static void describe(MessageType<SpectatorLeft>& type);
};

/// Broadcast on the host when a player's client falls silent. `PeerReturned` or `PeerLeft` follows.
struct TROUPE_API PeerCutOff {
    std::uint32_t peer = 0;
    Actor player{};

    static void describe(MessageType<PeerCutOff>& type);
};

struct TROUPE_API PeerReturned {
    std::uint32_t peer = 0;
    Actor player{};

    static void describe(MessageType<PeerReturned>& type);
};

}  // namespace troupe::net
