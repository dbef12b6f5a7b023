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

/// What a peer has loaded.
struct Contents {
    Manifest manifest{};
    /// The token is left for the host's transport to fill in.
    SceneNotice scene{};
};

/// The properties of `Net` that the transport needs.
struct Tolerances {
    float rejoin_seconds = 0;
    std::uint32_t clients_per_address = 0;

    bool operator==(const Tolerances&) const = default;
};

struct VoiceFrame {
    std::uint32_t speaker = 0;
    std::uint32_t number = 0;
    std::string opus{};
};

struct TransportSetup {
    bool hosts = false;
    NetOptions options{};
    Contents contents{};
    Tolerances tolerances{};
    /// For a client: random bytes from which it derives its identity.
    std::string seed{};
    /// For a client: it loads the host's scene even if the host has never run the client's.
    bool follows_anywhere = false;
    /// Called on the transport's thread. It may throw for a packet, whose peer is then
    /// disconnected.
    std::function<void(const Event&)> sink{};
};

/// Runs the socket, the handshakes and the limits on a thread of its own, so that a stalled world
/// keeps its peers. It knows nothing of worlds. To a client, the host is peer 0.
class Transport {
public:
    /// Throws `Error`. The first event is `hosting`, `joining` or `spectating`.
    explicit Transport(TransportSetup setup);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    /// Says goodbye, and waits up to a second for that to arrive.
    ~Transport();

    [[nodiscard]] std::uint16_t port() const;
    /// Empty unless this is a host that has made its own secret.
    [[nodiscard]] const std::string& join_code() const;
    [[nodiscard]] std::uint64_t bytes_sent() const;

    // None of these blocks, and it is not an error if the peer has gone.

    void send(std::uint32_t peer, std::string packet, Delivery delivery);
    void disconnect(std::uint32_t peer, std::string reason);
    /// A host's clients are told to load the scene too. A client answers a `scene` event with this.
    void set_contents(Contents contents);
    void set_tolerances(Tolerances tolerances);

    /// Voice is no event, so that no recording holds it.
    void speak(VoiceFrame frame);
    [[nodiscard]] std::vector<VoiceFrame> take_voice();

private:
    struct Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace troupe::net
