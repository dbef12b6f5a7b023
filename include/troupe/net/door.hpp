#pragma once

#include <cstdint>
#include <string>

namespace troupe {

struct NetOptions {
    /// A name or an IPv4 address. A host listens on that one alone; "0.0.0.0" is all of them.
    std::string address = "127.0.0.1";
    /// For a host, 0 is any that is free.
    std::uint16_t port = 0;
    /// If the host has one, a client must have the same. It is never sent.
    std::string secret{};
    /// For a client: the world quits if it cannot join.
    bool required = false;
};

/// How a program opens a world to the network. No message and no scene can. Call these between
/// steps; while a recording is replayed they do nothing.
class NetDoor {
public:
    virtual ~NetDoor() = default;

    /// Gives the port. Throws `Error` if it cannot listen there, or is connected already.
    virtual std::uint16_t host(const NetOptions& options) = 0;
    /// It does not wait: `Joined` or `HostLost` says how it went. Throws `Error` for an unknown
    /// address, or if it is connected already.
    virtual void join(const NetOptions& options) = 0;
    /// Says goodbye, and waits a moment for that to arrive.
    virtual void leave() = 0;
};

}  // namespace troupe
