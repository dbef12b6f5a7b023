// ENet has a hook for the datagrams that it receives, and none for those that it sends. But it
// calls its checksum function with the very buffers that it then sends, so that function replaces
// them with the sealed datagram.

#include "secure_socket.hpp"

#include "enet_commands.hpp"
#include "protocol.hpp"

#include <troupe/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

namespace troupe::net {
namespace {

/// A hello and its reply are a marker, the protocol's version in four bytes, a public key, and
/// padding. That never changes.
constexpr char hello_marker = '\xF1';
constexpr char reply_marker = '\xF2';

constexpr std::size_t overhead = Tunnel::most_overhead + sizeof(enet_uint32);
/// With the UDP and IP headers, this stays under the 1,280 bytes that nearly every link carries.
constexpr std::size_t large_datagram = 1200;
constexpr std::size_t small_datagram = ENET_PROTOCOL_MINIMUM_MTU + overhead;
/// After this many unanswered hellos, every other one is small, in case the link drops large ones.
constexpr int large_hellos = 6;
constexpr std::chrono::milliseconds hello_interval{200};
/// Anyone can send a hello from a false address, so the routes that a host keeps are limited.
constexpr std::size_t most_routes = 1024;
/// What one address may do before it has shown that it knows the secret.
constexpr std::ptrdiff_t most_strangers_per_address = 8;
constexpr std::size_t most_commands_of_a_stranger = 500;
/// A client that a busy host has ignored asks again after this long, and then at doubling
/// intervals.
constexpr enet_uint32 first_retry_ms = 100;

thread_local SecureSocket* served = nullptr;

std::uint64_t route_to(const ENetAddress& address) {
    return (std::uint64_t{address.host} << 16U) | address.port;
}

}  // namespace

/// Lets ENet's callbacks, which have no context, find their socket.
class SecureSocket::Serving {
public:
    explicit Serving(SecureSocket& socket) { served = &socket; }
    Serving(const Serving&) = delete;
    Serving& operator=(const Serving&) = delete;
    ~Serving() { served = nullptr; }
};

ENetAddress resolve(const std::string& name, std::uint16_t port) {
    static const bool started = enet_initialize() == 0;
    ENetAddress address{.host = 0, .port = port};
    if (!started || enet_address_set_host(&address, name.c_str()) != 0) {
        throw Error{fmt::format(R"(there is no IPv4 address for "{}")", name)};
    }
    return address;
}

bool is_loopback(const ENetAddress& address) {
    constexpr std::uint8_t loopback_network = 127;
    return std::bit_cast<std::array<std::uint8_t, 4>>(address.host)[0] == loopback_network;
}

SecureSocket::SecureSocket(bool hosts, const ENetAddress& address, std::size_t connections)
    : hosts_{hosts},
      address_{address},
      host_{enet_host_create(hosts ? &address : nullptr, connections, 2, 0, 0), enet_host_destroy} {
    if (!host_) {
        std::array<char, 16> name{};
        enet_address_get_host_ip(&address, name.data(), name.size());
        throw Error{hosts ? fmt::format("cannot listen on {}:{}; is the port taken, or the address "
                                        "not this machine's?",
                                        name.data(), address.port)
                          : "cannot open a socket"};
    }
    host_->intercept = intercept;
    host_->checksum = seal_in_place;
    // `seal` tells connections apart by their ids, which ENet would derive from the clock.
    host_->randomSeed = ByteReader{random_bytes(sizeof(enet_uint32))}.plain<enet_uint32>();
    // ENet silently drops larger packets, so its limit is set above ours to let us report them.
    host_->maximumPacketSize = 4 * max_message_size;
    host_->maximumWaitingData = 8 * max_message_size;
    host_->mtu = large_datagram - overhead;
    for (ENetPeer& connection : this->connections()) {
        connection.mtu = host_->mtu;
    }
    if (!hosts) {
        routes_[route_to(address)].tunnel = std::make_unique<Tunnel>(false);
    }
}

bool SecureSocket::service(ENetEvent& event, std::uint32_t wait_ms) {
    const Serving serving{*this};
    if (!hosts_ && !is_answered_ && Clock::now() >= next_hello_) {
        greet();
    }
    if (enet_host_service(host_.get(), &event, wait_ms) <= 0) {
        return false;
    }
    // ENet on a host accepts any MTU that a client asks for.
    event.peer->mtu = std::min(event.peer->mtu, host_->mtu);
    return true;
}

void SecureSocket::disconnect(ENetPeer& connection) {
    const Serving serving{*this};
    enet_peer_disconnect_later(&connection, 0);
}

void SecureSocket::disconnect_now(ENetPeer& connection) {
    const Serving serving{*this};
    enet_peer_disconnect_now(&connection, 0);
}

std::string SecureSocket::transcript_of(const ENetPeer& connection) const {
    return routes_.at(route_to(connection.address)).tunnel->transcript();
}

int SecureSocket::intercept(ENetHost* host, ENetEvent* /*event*/) {
    const std::optional<std::string> plain = served->receive(
        host->receivedAddress,
        {reinterpret_cast<const char*>(host->receivedData), host->receivedDataLength});
    if (plain) {
        std::ranges::copy(*plain, host->receivedData);
        host->receivedDataLength = plain->size();
    }
    return plain ? 0 : 1;
}

/// ENet also calls this to check what it has received, with a buffer that is not the host's own.
/// The checksum is always 0.
enet_uint32 SecureSocket::seal_in_place(const ENetBuffer* buffers, std::size_t count) {
    ENetBuffer* const sent = served->host_->buffers;
    if (buffers == sent) {
        served->outgoing_ = served->seal({buffers, count});
        std::fill_n(sent, count, ENetBuffer{});
        sent->data = served->outgoing_.data();
        sent->dataLength = served->outgoing_.size();
    }
    return 0;
}

/// ENet's header ends with room for the checksum, where it has put the connection's id.
std::string SecureSocket::seal(std::span<const ENetBuffer> buffers) {
    std::string plain;
    for (const ENetBuffer& buffer : buffers) {
        plain.append(static_cast<const char*>(buffer.data), buffer.dataLength);
    }
    char* const checksum = &plain[buffers.front().dataLength - sizeof(enet_uint32)];
    enet_uint32 id = 0;
    std::memcpy(&id, checksum, sizeof id);
    std::memset(checksum, 0, sizeof id);
    const auto has_id = [id](const ENetPeer& connection) {
        return connection.state != ENET_PEER_STATE_DISCONNECTED && connection.connectID == id;
    };
    // A client chooses its id. If it has copied another's, neither must get the other's datagrams.
    if (hosts_ && std::ranges::count_if(connections(), has_id) != 1) {
        return {};
    }
    const ENetAddress& to =
        hosts_ ? std::ranges::find_if(connections(), has_id)->address : address_;
    return routes_.at(route_to(to)).tunnel->seal(plain);
}

std::optional<std::string> SecureSocket::receive(const ENetAddress& from,
                                                 std::string_view datagram) {
    const auto route = routes_.find(route_to(from));
    if (route != routes_.end() && datagram.starts_with(Tunnel::marker)) {
        std::optional<std::string> plain = route->second.tunnel->open(datagram);
        is_answered_ = is_answered_ || plain;
        return plain && admits(route->second, from, *plain) ? plain : std::nullopt;
    }
    if (datagram.size() >= small_datagram && datagram.size() <= large_datagram) {
        ByteReader in{datagram};
        const char marker = in.plain<char>();
        const auto version = in.plain<std::uint32_t>();
        if (hosts_ && marker == hello_marker) {
            answer_hello(from, version, in.take(key_size), datagram.size());
        } else if (!hosts_ && marker == reply_marker && route != routes_.end() && !is_answered_) {
            take_reply(version, in.take(key_size), datagram.size());
        }
    }
    return std::nullopt;
}

bool SecureSocket::admits(Route& route, const ENetAddress& from, std::string_view plain) const {
    const std::optional<EnetCommands> commands = commands_in(plain);
    if (!commands || !hosts_) {
        return commands.has_value();
    }
    const auto is_stranger = [&](const ENetPeer& connection) {
        return connection.state != ENET_PEER_STATE_DISCONNECTED &&
               connection.address.host == from.host &&
               !routes_.at(route_to(connection.address)).is_trusted;
    };
    if (commands->connects &&
        (commands->count > 1 || route.is_trusted || is_connected(route_to(from)) ||
         std::ranges::count_if(connections(), is_stranger) >= most_strangers_per_address)) {
        return false;
    }
    route.commands += route.is_trusted ? 0 : commands->count;
    return route.is_trusted ||
           (!commands->has_fragments && route.commands <= most_commands_of_a_stranger);
}

void SecureSocket::trust(const ENetPeer& connection) {
    routes_.at(route_to(connection.address)).is_trusted = true;
}

/// The hello is repeated until a sealed datagram comes back, since the reply may have been damaged.
void SecureSocket::greet() {
    ++hellos_;
    const bool is_small = hellos_ > large_hellos && hellos_ % 2 == 1;
    send_key(address_, hello_marker, routes_.begin()->second.tunnel->own_key(),
             is_small ? small_datagram : large_datagram);
    next_hello_ = Clock::now() + hello_interval;
}

/// The reply is as long as the hello. So it shows that the link carries that size both ways, and it
/// gives nothing to one who would flood a third party.
void SecureSocket::answer_hello(const ENetAddress& from, std::uint32_t version,
                                std::string_view key, std::size_t size) {
    if (version != protocol_version) {
        send_key(from, reply_marker, {}, size);
        return;
    }
    auto route = routes_.find(route_to(from));
    if (route == routes_.end() || route->second.tunnel->other_key() != key) {
        if (is_connected(route_to(from)) || !exchanges_.spend(1)) {
            return;
        }
        auto tunnel = std::make_unique<Tunnel>(true);
        if (!tunnel->agree(key)) {
            return;
        }
        make_room();
        route = routes_.insert_or_assign(route_to(from), Route{std::move(tunnel)}).first;
    }
    send_key(from, reply_marker, route->second.tunnel->own_key(), size);
}

void SecureSocket::take_reply(std::uint32_t version, std::string_view key, std::size_t size) {
    // Two replies must agree, since one may have been damaged.
    if (version != protocol_version && std::exchange(reported_version_, version) == version) {
        other_version_ = version;
    }
    if (version == protocol_version && routes_.begin()->second.tunnel->agree(key) &&
        !std::exchange(is_connecting_, true)) {
        connections().front().mtu = host_->mtu = size - overhead;
        ENetPeer& connection = *enet_host_connect(host_.get(), &address_, 2, 0);
        connection.roundTripTime = first_retry_ms;
        enet_peer_timeout(&connection, 0, timeout_ms, timeout_ms);
    }
}

void SecureSocket::send_key(const ENetAddress& to, char marker, std::string_view key,
                            std::size_t size) const {
    std::string datagram = ByteWriter{}.plain(marker).plain(protocol_version).bytes.append(key);
    datagram.resize(size);
    ENetBuffer buffer{};
    buffer.data = datagram.data();
    buffer.dataLength = size;
    enet_socket_send(host_->socket, &to, &buffer, 1);
}

std::span<ENetPeer> SecureSocket::connections() const {
    return {host_->peers, host_->peerCount};
}

bool SecureSocket::is_connected(std::uint64_t route) const {
    return std::ranges::any_of(connections(), [route](const ENetPeer& connection) {
        return connection.state != ENET_PEER_STATE_DISCONNECTED &&
               route_to(connection.address) == route;
    });
}

/// Forgets the older half of the routes that carry no connection.
void SecureSocket::make_room() {
    if (routes_.size() < most_routes) {
        return;
    }
    std::vector<std::pair<Clock::time_point, std::uint64_t>> idle;
    for (const auto& [key, route] : routes_) {
        if (!is_connected(key)) {
            idle.emplace_back(route.since, key);
        }
    }
    std::ranges::sort(idle);
    for (const auto& [since, key] : std::span{idle}.first(idle.size() / 2)) {
        routes_.erase(key);
    }
}

}  // namespace troupe::net
