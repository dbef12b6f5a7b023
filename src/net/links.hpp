#pragma once

// The connections of a transport: their packets, limits, timeouts and goodbyes. Everything here
// runs on the transport's thread, unless its comment says otherwise.

#include "secure_socket.hpp"
#include "transport.hpp"

#include <atomic>
#include <mutex>

namespace troupe::net {

struct Link {
    ENetPeer* connection = nullptr;
    /// The next expected packet: `changes` once the peer is admitted, and `goodbye` while closing.
    Kind awaits = Kind::goodbye;
    /// The other side's number, once it has been admitted.
    std::optional<std::uint32_t> peer{};
    /// When the handshake, or the closing, times out.
    std::optional<Clock::time_point> deadline{};
    TokenBucket packets{packets_per_second};
    TokenBucket bytes{bytes_per_second};
    /// Twice what a person's voice needs. The host copies each frame for every client.
    TokenBucket voice_frames{100};
    /// Shared with ENet's packets, which may outlive the link.
    std::shared_ptr<std::size_t> backlog = std::make_shared<std::size_t>(0);
};

class Links {
public:
    explicit Links(TransportSetup setup);
    Links(const Links&) = delete;
    Links& operator=(const Links&) = delete;
    virtual ~Links() = default;

    /// Waits up to a few milliseconds for datagrams.
    void poll();
    /// Says goodbye on every link, and waits briefly for that to arrive. It reports no more events.
    void close_all();

    // As the functions of `Transport`.
    [[nodiscard]] std::uint16_t port() const { return socket_->enet().address.port; }
    void send_to(std::uint32_t peer, std::string_view packet, Delivery delivery);
    virtual void dismiss(std::uint32_t peer, const std::string& reason) = 0;
    virtual void set_contents(const Contents& contents) = 0;
    void set_tolerances(Tolerances tolerances) { setup_.tolerances = tolerances; }
    /// Sends the frame to everyone but the peer that it came from.
    void pass_on(const VoiceFrame& frame, const Link* from = nullptr);

    /// Any thread may call these two.
    [[nodiscard]] std::uint64_t bytes_sent() const { return bytes_sent_; }
    [[nodiscard]] std::vector<VoiceFrame> take_voice();

protected:
    enum class Ending : std::uint8_t { goodbye, lost };

    virtual void connected(Link& link) = 0;
    /// Takes a packet that is no goodbye, voice, changes or poses. Throws `Refused` or
    /// `MalformedBytes`.
    virtual void negotiate(Link& link, Kind kind, ByteReader& in) = 0;
    virtual void ended(const Link& link, Ending how, const std::string& reason) = 0;
    /// Called after each poll.
    virtual void keep_time() = 0;

    static void send(Link& link, std::string_view packet, Delivery delivery = Delivery::reliable);
    void close(Link& link, const std::string& reason);
    /// Ends the link at once, as if it had fallen silent.
    void cut(Link& link);
    [[nodiscard]] Link* link_to(std::uint32_t peer);
    [[nodiscard]] Clock::time_point rejoin_deadline() const;

    TransportSetup setup_;
    Handshake handshake_;
    /// Null on a client that has given up.
    std::unique_ptr<SecureSocket> socket_;
    std::map<ENetPeer*, Link> links_;

private:
    void service();
    void take(const ENetEvent& event);
    void receive(Link& link, std::string_view packet);
    void hear(Link& link, ByteReader& in);
    void end(Link& link, Ending how, const std::string& reason);

    std::atomic<std::uint64_t> bytes_sent_ = 0;
    std::mutex voice_mutex_;
    std::vector<VoiceFrame> voice_;
};

inline constexpr std::chrono::milliseconds timeout{timeout_ms};
inline constexpr const char* connection_lost = "the connection was lost";

/// These throw `Error` if they cannot open their socket.
[[nodiscard]] std::unique_ptr<Links> make_host_links(TransportSetup setup,
                                                     const ENetAddress& address);
[[nodiscard]] std::unique_ptr<Links> make_client_links(TransportSetup setup,
                                                       const ENetAddress& address);

}  // namespace troupe::net
