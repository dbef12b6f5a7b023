#pragma once

// An ENet host whose every datagram is sealed, ENet's own headers included. A datagram that is
// changed, forged or replayed is dropped before ENet sees it, so it is no worse than a lost one.
//
// The first exchange comes before ENet's, and is the only plain text. The client repeats a hello
// with its public key, and the host replies with its own.

#include "crypto.hpp"
#include "token_bucket.hpp"

#include <enet/enet.h>

#include <map>
#include <memory>
#include <span>

namespace troupe::net {

/// Throws `Error` for an unknown name.
[[nodiscard]] TROUPE_API ENetAddress resolve(const std::string& name, std::uint16_t port);
[[nodiscard]] bool is_loopback(const ENetAddress& address);

class TROUPE_API SecureSocket {
public:
    /// A host listens on the address, and a client connects to it. Throws `Error`.
    SecureSocket(bool hosts, const ENetAddress& address, std::size_t connections);

    /// As ENet's functions of the same names. Call no other function of ENet's that sends at once.
    [[nodiscard]] bool service(ENetEvent& event, std::uint32_t wait_ms);
    void disconnect(ENetPeer& connection);
    void disconnect_now(ENetPeer& connection);

    /// Until a host calls this, the connection may send only the little that a handshake needs.
    void trust(const ENetPeer& connection);

    [[nodiscard]] ENetHost& enet() const { return *host_; }
    [[nodiscard]] std::string transcript_of(const ENetPeer& connection) const;
    /// On a client, the host's version of the protocol, if that is known to differ.
    [[nodiscard]] std::optional<std::uint32_t> other_version() const { return other_version_; }

private:
    class Serving;
    struct Route {
        std::unique_ptr<Tunnel> tunnel;
        Clock::time_point since = Clock::now();
        bool is_trusted = false;
        /// ENet's commands that it has sent while it was not trusted.
        std::size_t commands = 0;
    };

    static int intercept(ENetHost* host, ENetEvent* event);
    static enet_uint32 seal_in_place(const ENetBuffer* buffers, std::size_t count);

    [[nodiscard]] std::string seal(std::span<const ENetBuffer> buffers);
    /// Acts on a datagram that has arrived. Returns what ENet should read, if anything.
    [[nodiscard]] std::optional<std::string> receive(const ENetAddress& from,
                                                     std::string_view datagram);
    [[nodiscard]] bool admits(Route& route, const ENetAddress& from, std::string_view plain) const;
    void greet();
    void answer_hello(const ENetAddress& from, std::uint32_t version, std::string_view key,
                      std::size_t size);
    void take_reply(std::uint32_t version, std::string_view key, std::size_t size);
    void send_key(const ENetAddress& to, char marker, std::string_view key, std::size_t size) const;
    [[nodiscard]] std::span<ENetPeer> connections() const;
    [[nodiscard]] bool is_connected(std::uint64_t route) const;
    void make_room();

    bool hosts_;
    ENetAddress address_;
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
    /// By the other end's address and port.
    std::map<std::uint64_t, Route> routes_;
    /// A key exchange takes a tenth of a millisecond, which a flood of hellos must not take from
    /// the peers.
    TokenBucket exchanges_{500};
    /// The datagram that ENet is sending.
    std::string outgoing_;

    // A client's part in the first exchange.
    bool is_answered_ = false;
    bool is_connecting_ = false;
    int hellos_ = 0;
    Clock::time_point next_hello_{};
    std::optional<std::uint32_t> reported_version_;
    std::optional<std::uint32_t> other_version_;
};

}  // namespace troupe::net
