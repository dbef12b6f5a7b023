#pragma once

#include "event.hpp"
#include "handshake.hpp"

#include <troupe/net/options.hpp>

#include <functional>
#include <memory>

namespace troupe::net {

enum class Delivery : std::uint8_t {
    unreliable,
    reliable,
    snapshot,  ///< Reliable, and no part of the backlog that is limited.
};

/// The socket, the handshakes and the limits, on a thread of its own, so that a world that stalls
/// keeps its peers. It knows nothing of worlds. To a client the host is peer 0.
class Transport {
public:
    /// Called on that thread. If it throws, that peer is disconnected.
    using Sink = std::function<void(const Event&)>;

    /// Throws `Error`. The first event is `hosting` or `joining`.
    Transport(bool hosts, const NetOptions& options, Manifest manifest, Sink sink);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    /// Says goodbye, and waits up to a second for that to arrive.
    ~Transport();

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] std::uint64_t bytes_sent() const;

    /// Neither waits, and a peer that has gone is no error.
    void send(std::uint32_t peer, std::string packet, Delivery delivery);
    void disconnect(std::uint32_t peer, std::string reason);

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace troupe::net
