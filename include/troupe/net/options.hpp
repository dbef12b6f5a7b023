#pragma once

#include <cstdint>
#include <string>

namespace troupe {

struct NetOptions {
    /// A host name or an IPv4 address. A host listens only on this address; "0.0.0.0" means all.
    std::string address = "127.0.0.1";
    /// For a host, 0 picks any free port.
    std::uint16_t port = 0;
    /// A client must give the host's secret, or its join code. It is never sent. A host that
    /// listens beyond loopback and is given none makes a join code.
    std::string secret{};
    /// For a client: the world quits if it cannot join.
    bool required = false;
    /// For a host: it has no secret, and admits anyone.
    bool open = false;
    /// For a client: it gets no player, and can change nothing.
    bool spectator = false;
};

/// What only the program or its user can allow. No scene, save or message changes it.
struct NetPermissions {
    /// The scene may send `Host` and `Join`.
    bool sockets = false;
    /// The other peers hear the microphone, while `Net::talking` is true.
    bool microphone = false;
    /// As in `NetOptions`, for the scene's `Host`, and for a `Join` with no code.
    std::string secret{};
    bool open = false;
};

}  // namespace troupe
