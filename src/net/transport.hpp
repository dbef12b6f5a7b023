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
    snapshot,  ///< Reliable, and not counted towards the backlog limit.
};

/// Runs the socket, the handshakes and the limits on a thread of its own, so that a stalled world
/// keeps its peers. It knows nothing of worlds. To a client, the host is peer 0.
class Transport {
public:
    /// Called on the transport's thread. If the sink throws, the event's peer is disconnected.
    using Sink = std::function<void(const Event&)>;

    /// Throws `Error`. The first event is `hosting` or `joining`.
    Transport(bool hosts, const NetOptions& options, Manifest manifest, Sink sink);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    /// Says goodbye, and waits up to a second for that to arrive.
    ~Transport();

    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] std::uint64_t bytes_sent() const;

    /// Neither function blocks, and it is not an error if the peer has gone.
    void send(std::uint32_t peer, std::string packet, Delivery delivery);
    void disconnect(std::uint32_t peer, std::string reason);

private:
    class Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace troupe::net
