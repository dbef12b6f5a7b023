#pragma once

#include <cstdint>
#include <string>

namespace troupe {

struct NetOptions {
    /// A host name or an IPv4 address. A host listens only on this address; "0.0.0.0" means all.
    std::string address = "127.0.0.1";
    /// For a host, 0 picks any free port.
    std::uint16_t port = 0;
    /// If the host has a secret, a client must give the same secret. It is never sent.
    std::string secret{};
    /// For a client: the world quits if it cannot join.
    bool required = false;
};

}  // namespace troupe
